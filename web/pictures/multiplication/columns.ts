// Sums written in columns, as on paper: Montgomery's, whose low word cancels, and approximate Barrett's estimate.

import type { Role } from '../../../library/index.ts';
import { lastNamed } from './equations.ts';
import type { Multiplication } from './multiplication.ts';
import { checked, ratio, type Term } from './terms.ts';

/** Some neighbouring digits of a row. */
export interface Field {
  /** Bit 0 of it stands at bit `from` of the sum. */
  readonly value: bigint;
  readonly from: number;
  readonly bits: number;
  readonly role: Role;
  readonly position: number;
  /** Digits that the code discards or never works out, or that only extend a minus sign. */
  readonly style?: 'dropped' | 'extension';
}

export interface Row {
  readonly label: string;
  /** The whole row's value. */
  readonly term: Term;
  readonly fields: readonly Field[];
  /** The terms whose faults it would show. */
  readonly sources: readonly Term[];
  /** What the estimate loses by this row's dropped digits. */
  readonly loss?: number;
}

/** The digits of a term that stands at bit `from`, cut where they cross bit `cut`. */
function cutAt({ value, role, position }: Term, from: number, bits: number, cut: number): [Field, Field] {
  return [
    { value: value >> BigInt(cut - from), from: cut, bits: from + bits - cut, role, position },
    { value, from, bits: cut - from, role, position },
  ];
}

export function lowWordRows(multiplication: Multiplication & { method: 'montgomery' }): Row[] {
  const { p, k, q, sign, bits, values, result } = multiplication;
  const multiple: Term = {
    symbol: 'k·q',
    role: 'quotient',
    value: k.value * q.value,
    type: p.type,
    position: k.position,
  };
  const named = lastNamed(values, 'sum_low');
  const low = named && checked('the low word', named, 0n);
  const word = { bits, role: 'product', from: 0 } as const;
  // The subtracting form knows that the low words are equal, and leaves them alone.
  const lowField: Field = low
    ? { ...word, value: low.value, position: low.position }
    : { ...word, value: p.value + sign * multiple.value, position: result.position, style: 'dropped' };
  const highField: Field = { ...word, from: bits, role: 'result', value: result.value, position: result.position };
  return [
    { label: 'p', term: p, fields: cutAt(p, 0, 2 * bits, bits), sources: [p] },
    { label: sign > 0n ? '+ k·q' : '− k·q', term: multiple, fields: cutAt(multiple, 0, 2 * bits, bits), sources: [k] },
    { label: 'r·R', term: result, fields: [highField, lowField], sources: low ? [low, result] : [result] },
  ];
}

export function partialProductRows(multiplication: Multiplication & { method: 'barrett' }): Row[] {
  const { a, scaled, h, bits, values } = multiplication;
  const half = bits / 2;
  const halves = ({ value }: Term): [bigint, bigint] => [value >> BigInt(half), BigInt.asUintN(half, value)];
  const [[aHigh, aLow], [bHigh, bLow]] = [halves(a), halves(scaled)];
  const R = 1n << BigInt(bits);

  const cross = (label: string, name: string, exact: bigint): Row => {
    const named = lastNamed(values, name)!;
    const next = values[values.indexOf(named) + 1];
    const term = checked(label, named, exact);
    const rounded =
      next?.name === 'partial_rounded' ? checked(`${label} + ½`, next, exact + (1n << BigInt(half - 1))) : undefined;
    const [kept, dropped] = cutAt(rounded ?? term, half, bits, bits);
    const loss = ratio((exact << BigInt(half)) - kept.value * R, R);
    const fields: Field[] = [kept, { ...dropped, style: 'dropped' }];
    if (kept.value < 0n) fields.push({ ...kept, value: -1n, from: bits + half, style: 'extension' });
    return {
      label: (rounded ?? term).symbol,
      term: rounded ?? term,
      fields,
      sources: rounded ? [term, rounded] : [term],
      loss,
    };
  };
  const top = checked('ah·bh', lastNamed(values, 'high_by_high')!, aHigh * bHigh);
  const least: Term = { ...h, symbol: 'al·bl', value: aLow * bLow, problem: undefined };
  const parts: Row[] = [
    { label: top.symbol, term: top, fields: [{ ...top, from: bits, bits }], sources: [top] },
    cross('al·bh', 'low_by_high', aLow * bHigh),
    cross('ah·bl', 'high_by_low', aHigh * bLow),
  ];
  const sum = checked(
    'h',
    lastNamed(values, 'estimate')!,
    parts.reduce((total, { fields }) => total + fields[0]!.value, 0n),
  );
  return [
    ...parts,
    {
      label: least.symbol,
      term: least,
      fields: [{ ...least, from: 0, bits, style: 'dropped' }],
      sources: [],
      loss: ratio(least.value, R),
    },
    { label: 'h', term: h, fields: [{ ...h, from: bits, bits }], sources: [sum, h] },
  ];
}
