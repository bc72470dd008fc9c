// A multiplication on number lines. A product can be millions of times q, so each line has a scale of its own, and
// a beam shows which stretch of one line the next one draws.

import type { Role } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import type { Multiplication } from './multiplication.ts';
import { multipleLabel, ratio, type Term } from './terms.ts';

/** Places on a line run from 0 at its left end to 1 at its right. Beyond those they are off the scale. */
export type Stretch = readonly [number, number];

export interface Mark {
  readonly at: number;
  readonly term: Term;
  /** A bar along the line that ends at the mark. */
  readonly stride?: { readonly from: number; readonly role: Role };
  /** The term whose fault it would show. */
  readonly source?: Term;
}

export interface Line {
  readonly title: string;
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  /** Labelled above the line. */
  readonly point: Mark;
  /** Where a multiple of q leads. It is labelled below. */
  readonly jump?: Mark;
  /** Where the result may lie. */
  readonly allowed?: Stretch;
  /** The stretch that the next line shows. */
  readonly beam?: Stretch;
}

/** In units of q. The result's line shows at least this, and a margin. */
const LEAST_REACH = 0.5;
const MARGIN = 0.3;
const MOST_TICKS = 8;
/** Multiples of q below this are written out, since a reader can check them. */
const SHORT = 1000n;

interface Scale {
  readonly place: (moduli: number) => number;
  readonly ticks: (label: (moduli: number) => string, finest?: number) => Line['ticks'];
  readonly span: number;
}

/** The scale of the result's line, which the line above it shares so that the two line up. */
function scaleFor({ bounds, modulus, result }: Multiplication): Scale {
  const reach = (bounds ? [bounds.low, bounds.high] : [-modulus, modulus, result.value]).map((end) =>
    ratio(end, modulus),
  );
  const low = Math.min(...reach, -LEAST_REACH) - MARGIN;
  const span = Math.max(...reach, LEAST_REACH) + MARGIN - low;
  const place = (moduli: number): number => (moduli - low) / span;
  const ticks: Scale['ticks'] = (label, finest = 0.5) => {
    const step = span < 2.2 ? finest : Math.ceil(span / MOST_TICKS);
    const counts = Array.from({ length: MOST_TICKS + 1 }, (_, index) => (Math.ceil(low / step) + index) * step);
    return counts.filter((count) => place(count) <= 1).map((count) => ({ at: place(count), label: label(count) }));
  };
  return { place, ticks, span };
}

function resultLine(multiplication: Multiplication, { place, ticks }: Scale, title: string): Line {
  const { bounds, modulus, result } = multiplication;
  const stride = { from: place(0), role: result.role };
  const placeOf = (value: bigint): number => place(ratio(value, modulus));
  return {
    title: bounds ? `${title}, with the promised range shaded` : title,
    ticks: ticks((count) => multipleLabel(count, 'q')),
    point: { at: placeOf(result.value), term: result, source: result, ...('exact' in multiplication && { stride }) },
    allowed: bounds && [placeOf(bounds.low), placeOf(bounds.high)],
  };
}

const derived = (symbol: string, role: Role, value: bigint, position: number): Term => ({
  symbol,
  role,
  value,
  position,
});

/** From zero to a·b, and then the few multiples of q around it. */
function productLines(multiplication: Multiplication & { exact: bigint }, scale: Scale, h: Term): Line[] {
  const { exact, modulus, a } = multiplication;
  const product = derived('a·b', 'product', exact, a.position);
  const multiple = derived(`${h.symbol}·q`, 'quotient', h.value * modulus, h.position);
  // The close-up must keep a·b in view, however wild the estimate.
  const gap = scale.place(ratio(exact - multiple.value, modulus));
  const origin = gap >= 0 && gap <= 1 ? multiple.value : (exact / modulus) * modulus;
  const near = (value: bigint): number => scale.place(ratio(value - origin, modulus));
  const label = (count: number): string => {
    if (-SHORT < origin && origin < SHORT) return decimal(origin + BigInt(count) * modulus);
    if (origin !== multiple.value) return '';
    return count === 0 ? multiple.symbol : `(${h.symbol} ${count < 0 ? '−' : '+'} ${Math.abs(count)})·q`;
  };
  const closeUp: Line = {
    title: 'Close up',
    ticks: scale.ticks(label, 1),
    point: { at: near(exact), term: product },
    jump: { stride: { from: near(exact), role: 'result' }, at: near(multiple.value), term: multiple, source: h },
    beam: [0, 1],
  };

  const left = ratio(origin, modulus) - scale.place(0) * scale.span;
  const [low, high] = [Math.min(left, 0), Math.max(left + scale.span, 0)];
  const far = (moduli: number): number => 0.03 + (0.94 * (moduli - low)) / (high - low);
  const isCountable = modulus < SHORT && high - low <= MOST_TICKS + 2;
  const counts = isCountable
    ? Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, index) => Math.ceil(low) + index)
    : [0];
  const whole: Line = {
    title: 'The whole product',
    ticks: counts.map((count) => ({ at: far(count), label: decimal(BigInt(count) * modulus) })),
    point: { at: far(ratio(exact, modulus)), term: product },
    beam: [far(left), far(left + scale.span)],
  };
  return [whole, closeUp];
}

export function linesOf(multiplication: Multiplication): Line[] {
  const { modulus, result } = multiplication;
  const scale = scaleFor(multiplication);
  const { place, ticks } = scale;
  switch (multiplication.method) {
    case 'barrett':
      return [...productLines(multiplication, scale, multiplication.h), resultLine(multiplication, scale, 'Less h·q')];
    case 'folding': {
      const count = derived('n', 'quotient', (multiplication.exact - result.value) / modulus, result.position);
      return [...productLines(multiplication, scale, count), resultLine(multiplication, scale, 'Less n·q')];
    }
    case 'montgomery': {
      const { p, k, sign, bits } = multiplication;
      const sum = derived(
        sign > 0n ? 'p + k·q' : 'p − k·q',
        'quotient',
        p.value + sign * k.value * modulus,
        k.position,
      );
      const [from, at] = [p, sum].map(({ value }) => place(ratio(value, modulus << BigInt(bits)))) as [number, number];
      const line: Line = {
        title: 'The product, moved to a multiple of R',
        ticks: ticks((count) => multipleLabel(count, 'qR')),
        point: { at: from, term: p, source: p },
        jump: { stride: { from, role: 'quotient' }, at, term: sum, source: k },
        beam: [0, 1],
      };
      return [line, resultLine(multiplication, scale, 'Divided by R')];
    }
    case 'plantard':
    case 'fraction': {
      const { f, bits, method } = multiplication;
      const isTopHalf = method === 'plantard' && multiplication.isTopHalf;
      const word = method === 'plantard' ? 'low word of a·b′' : 'part of a·b/q after the point';
      const [unit, unitBits] = isTopHalf ? ['√R', bits / 2] : ['R', bits];
      const line: Line = {
        title: isTopHalf ? `The top half of the ${word}` : `The ${word}`,
        ticks: ticks((count) => multipleLabel(count, unit)),
        point: { at: place(ratio(f.value, 1n << BigInt(unitBits))), term: f, source: f },
        beam: [0, 1],
      };
      return [line, resultLine(multiplication, scale, `Scaled from ${unit} to q`)];
    }
  }
}
