// Each method as a few equations between the values that the machine named. Exact arithmetic only judges them.

import { reference, type TracedValue } from '../../../library/index.ts';
import { raised } from '../layout.ts';
import type { FindOperand } from './operands.ts';
import { checked, isOutside, powerOfTwo, termOf, type Equation, type Term } from './terms.ts';

/** What every method starts from. */
export interface Setting {
  /** The values named inside the region, in order. */
  readonly values: readonly TracedValue[];
  readonly find: FindOperand;
  readonly modulus: bigint;
  /** Given where R is not the size of the prepared constant's word. */
  readonly bits?: number;
  readonly a: Term;
  /** Code that is handed a prepared constant never sees this. */
  readonly b?: Term;
  readonly q: Term;
  readonly result: TracedValue;
}

interface Working {
  readonly equations: readonly Equation[];
  readonly result: Term;
}

export type Explanation = Working &
  (
    | {
        readonly method: 'barrett';
        readonly bits: number;
        readonly exact: bigint;
        readonly scaled: Term;
        readonly h: Term;
      }
    | {
        readonly method: 'montgomery';
        readonly bits: number;
        readonly p: Term;
        readonly k: Term;
        readonly sign: 1n | -1n;
      }
    | { readonly method: 'plantard'; readonly bits: number; readonly f: Term; readonly isTopHalf: boolean }
    | { readonly method: 'fraction'; readonly bits: number; readonly f: Term }
    | { readonly method: 'folding'; readonly exact: bigint }
  );

export const lastNamed = (values: readonly TracedValue[], wanted: string): TracedValue | undefined =>
  values.findLast(({ name }) => name === wanted);

/** A value that only the annotation works out, and no register holds, is no step of the code. */
const held = (value?: TracedValue): TracedValue | undefined => (value?.registers.length ? value : undefined);

const radix = (symbol: string, bits: number): Term => ({
  symbol,
  role: 'other',
  value: 1n << BigInt(bits),
  position: 0,
  text: powerOfTwo(bits),
});

const equation = (purpose: string, term: Term, ...parts: Equation['parts']): Equation => ({ purpose, term, parts });

const PREPARED = 'Prepared beforehand';

function resultOf({ result }: Setting, isCongruent: boolean): Term {
  const outside = isOutside(result.value, result.bounds) && 'is outside its range';
  return termOf('r', result, isCongruent ? outside : 'is not congruent to a·b');
}

export function barrett(setting: Setting): Explanation | undefined {
  const { values, find, modulus, a, b, q } = setting;
  const [stored, estimate] = [find('b_scaled'), lastNamed(values, 'estimate')!];
  const product = lastNamed(values, 'product') ?? lastNamed(values, 'product_low');
  if (!b || !stored || !product) return undefined;
  const bits = setting.bits ?? stored.type.bits;
  const [R, exact] = [radix('R', bits), a.value * b.value];
  const slack = b.value * R.value - stored.value * modulus;
  const scaled = termOf('b′', stored, (slack <= -modulus || slack >= modulus) && 'does not belong to this b');
  // Any whole number will do for h, as long as it leaves a remainder in the range that the kernel promises.
  const isFar = isOutside(exact - estimate.value * modulus, setting.result.bounds);
  const h = termOf('h', estimate, isFar && 'is too far from a·b/q');
  const p = checked('p', product, exact);
  const multiple = held(lastNamed(values, 'multiple'));
  const m = multiple && checked('m', multiple, h.value * modulus);
  const result = resultOf(setting, (setting.result.value - exact) % modulus === 0n);
  const [wrap, part] = product.name === 'product' ? [[], ''] : [['mod', R], ', low word only'];
  const equations = [
    equation(PREPARED, scaled, '≈', b, '·', R, '/', q),
    equation('Estimate the quotient', h, '≈', a, '·', scaled, '/', R),
    equation(`Multiply${part}`, p, '=', a, '·', b, ...wrap),
    ...(m ? [equation(`That many q${part}`, m, '=', h, '·', q, ...wrap)] : []),
    equation('Take the multiple of q away', result, '=', p, '−', ...(m ? [m] : [h, '·', q]), ...wrap),
  ];
  return { method: 'barrett', equations, result, bits, exact, scaled, h };
}

function wholeProduct(values: readonly TracedValue[], exact: bigint, bits: number): Term | undefined {
  const [whole, low, high] = ['product', 'product_low', 'product_high'].map((name) => lastNamed(values, name));
  if (whole) return checked('p', whole, exact);
  if (!low || !high) return undefined;
  const value = (high.value << BigInt(bits)) + BigInt.asUintN(bits, low.value);
  const joined = { ...high, value, position: Math.max(low.position, high.position) };
  return { ...checked('p', joined, exact, 2 * bits), type: bits === 32 ? { bits: 64 } : undefined };
}

/** Montgomery's own form adds k·q, with k from −1/q. Seiler's subtracts it, with k from 1/q. */
function inverseOf({ values, find, modulus }: Setting, bits: number): { sign: 1n | -1n; inverse: Term } {
  const named = find('neg_q_inverse', 'q_inverse');
  const sign = (named ? named.name === 'neg_q_inverse' : lastNamed(values, 'sum_low')) ? 1n : -1n;
  const value = BigInt.asUintN(bits, -sign * reference.modular.inverseModPowerOfTwo(modulus, bits));
  const symbol = sign > 0n ? '−1/q' : '1/q';
  return {
    sign,
    inverse: named ? checked(symbol, named, value, bits) : { symbol, role: 'modulus', value, position: 0 },
  };
}

export function montgomery(setting: Setting): Explanation | undefined {
  const { values, find, modulus, a, b, q } = setting;
  const stored = find('b_montgomery', 'twiddle_montgomery');
  if (!stored) return undefined;
  const bits = setting.bits ?? stored.type.bits;
  const [R, factor] = [radix('R', bits), termOf('bR', stored)];
  const p = wholeProduct(values, a.value * factor.value, bits);
  if (!p) return undefined;
  const { sign, inverse } = inverseOf(setting, bits);
  const quotient = lastNamed(values, 'quotient')!;
  // A word of k can be read either way. It is signed unless the result shows otherwise.
  const isUnsigned = p.value + sign * quotient.value * modulus === setting.result.value * R.value;
  const value = isUnsigned ? quotient.value : BigInt.asIntN(bits, quotient.value);
  const k = checked(
    'k',
    { ...quotient, value, type: { ...quotient.type, signed: true } },
    p.value * inverse.value,
    bits,
  );
  const result = resultOf(setting, (setting.result.value * R.value - a.value * factor.value) % modulus === 0n);
  const equations = [
    ...(b ? [equation(PREPARED, factor, '=', b, '·', R, 'mod', q)] : []),
    equation('Multiply in full', p, '=', a, '·', factor),
    equation('Find the multiple of q that clears the low word', k, '=', p, '·', inverse, 'mod', R),
    equation('Divide exactly', result, '=', '(', p, sign > 0n ? '+' : '−', k, '·', q, ')', '/', R),
  ];
  return { method: 'montgomery', equations, result, bits, p, k, sign };
}

export function plantard(setting: Setting): Explanation | undefined {
  const { values, find, modulus, a, b, q } = setting;
  const [stored, rounding] = [find('b_plantard'), find('rounding')];
  if (!stored || !rounding) return undefined;
  const bits = setting.bits ?? stored.type.bits;
  const [R, root, factor] = [radix('R', bits), radix('√R', bits / 2), termOf('b′', stored)];
  const [half, nudge] = [BigInt(bits / 2), termOf('nudge', rounding)];
  // b′·q mod R is −b·R modulo q.
  const negated = BigInt.asIntN(bits, factor.value * modulus);
  const result = resultOf(setting, (setting.result.value * R.value + a.value * negated) % modulus === 0n);
  const prepared = b ? [equation(PREPARED, factor, '=', '(−', b, '·', R, 'mod', q, ')', '/', q, 'mod', R)] : [];

  // A halfword multiplier drops the fraction's low half by itself, and adds the nudge as it multiplies by q.
  const top = lastNamed(values, 'fraction_high');
  if (top) {
    const f = checked('f', top, (a.value * factor.value) >> half, bits / 2);
    const equations = [
      ...prepared,
      equation('The answer, as a fraction f/√R of q', f, '=', '⌊', a, '·', factor, '/', root, '⌋', 'mod', root),
      equation('Take that fraction of q, nudged up', result, '=', '⌊(', f, '·', q, '+', nudge, ')', '/', root, '⌋'),
    ];
    return { method: 'plantard', equations, result, bits, f, isTopHalf: true };
  }

  const f = checked('f', lastNamed(values, 'fraction')!, a.value * factor.value);
  const g = checked('g', lastNamed(values, 'fraction_rounded')!, (f.value >> half) + nudge.value);
  const equations = [
    ...prepared,
    equation('The answer, as a fraction f/R of q', f, '=', a, '·', factor, 'mod', R),
    equation('Keep the top half, and nudge it up', g, '=', '⌊', f, '/', root, '⌋', '+', nudge),
    equation('Take that fraction of q', result, '=', '⌊', g, '·', q, '/', root, '⌋'),
  ];
  return { method: 'plantard', equations, result, bits, f, isTopHalf: false };
}

/** One prepared multiple of b for each byte of a. It is a kind of folding whose first step has no high bits to lose. */
function bytewise(setting: Setting): Explanation | undefined {
  const { values, find, modulus, a, b, q } = setting;
  const stored = [0, 1, 2].flatMap((byte) => find(`b_multiple${byte}`) ?? []);
  if (!b || stored.length < 3) return undefined;
  const exact = a.value * b.value;
  const isStray = (value: bigint, due: bigint): boolean => (value - due) % modulus !== 0n;
  const rows = stored.map((multiple, byte) => {
    const [shift, subscript] = [BigInt(8 * byte), '₀₁₂'[byte]!];
    const problem = isStray(multiple.value, b.value << shift) && 'does not belong to this b';
    const digit: Term = { ...a, symbol: `a${subscript}`, value: (a.value >> shift) & 0xffn, type: { bits: 8 } };
    return {
      digit,
      multiple: termOf(`b${subscript}`, multiple, problem),
      weight: radix(`2${raised(8 * byte)}`, 8 * byte),
    };
  });
  const due = rows.reduce((total, { digit, multiple }) => total + digit.value * multiple.value, 0n);
  const s = checked('s', lastNamed(values, 'byte_sum')!, due);
  const result = resultOf(setting, !isStray(setting.result.value, exact));
  const products = rows.flatMap(({ digit, multiple }, byte) => [byte === 0 ? '=' : '+', digit, '·', multiple]);
  const equations = [
    ...rows.map(({ multiple, weight }) => equation(PREPARED, multiple, '≡', b, '·', weight, 'mod', q)),
    equation('Multiply each byte of a by its own multiple of b', s, ...products),
    equation('Swap high bits for what they are worth', result, '≡', s, 'mod', q),
  ];
  return { method: 'folding', equations, result, exact };
}

/** The constant b/q has a word and a half, of which the half meets only the top three bytes of a. */
export function fraction(setting: Setting): Explanation | undefined {
  const { values, find, modulus, a, b, q } = setting;
  const [stored, storedTail, sum] = [find('b_scaled'), find('b_tail'), lastNamed(values, 'fraction')];
  if (!b || !stored || !storedTail || !sum) return undefined;
  const { bits } = stored.type;
  const [R, root] = [radix('R', bits), radix('√R', bits / 2)];
  const rest = reference.modular.centred(b.value * R.value, Number(modulus));
  const isScaled = (b.value * R.value - BigInt(rest) - stored.value * modulus) % (modulus * R.value) === 0n;
  const scaled = termOf('b′', stored, !isScaled && 'does not belong to this b');
  const tail = checked('b″', storedTail, BigInt(reference.modular.barrettTail(Number(b.value), Number(modulus))));
  const c = checked('c', lastNamed(values, 'correction')!, (a.value >> 8n) * tail.value);
  const f = checked('f', sum, a.value * scaled.value + (c.value >> 8n));
  const result = resultOf(setting, (setting.result.value - a.value * b.value) % modulus === 0n);
  const equations = [
    equation(PREPARED, scaled, '≈', b, '·', R, '/', q),
    equation('Its next 16 bits', tail, '≈', '(', b, '·', R, '/', q, '−', scaled, ')', '·', root),
    equation('What those bits add', c, '=', '⌊', a, '/', '256', '⌋', '·', tail),
    equation('The answer, as a fraction f/R of q', f, '=', a, '·', scaled, '+', '⌊', c, '/', '256', '⌋', 'mod', R),
    equation('Take that fraction of q, by shifts', result, '≈', f, '·', q, '/', R),
  ];
  return { method: 'fraction', equations, result, bits, f };
}

export function folding(setting: Setting): Explanation | undefined {
  const { values, modulus, a, b, q } = setting;
  const product = lastNamed(values, 'product');
  if (!b || !product) return lastNamed(values, 'byte_sum') && bytewise(setting);
  const exact = a.value * b.value;
  const equations = [equation('Multiply in full', checked('p', product, exact), '=', a, '·', b)];
  const reduce = (purpose: string, term: Term): void =>
    void equations.push(equation(purpose, term, '≡', equations.at(-1)!.term, 'mod', q));
  for (const [index, folded] of values.filter(({ name }) => name === 'folded').entries()) {
    const problem = (folded.value - exact) % modulus !== 0n && 'is not congruent to a·b';
    reduce('Swap high bits for what they are worth', termOf(`p${'₁₂₃₄₅₆₇₈₉'[index] ?? index + 1}`, folded, problem));
  }
  const result = resultOf(setting, (setting.result.value - exact) % modulus === 0n);
  reduce('Reduce what is left', result);
  return { method: 'folding', equations, result, exact };
}
