// The terms of a multiplication: values that the machine produced, each with what is wrong with it, if anything.

import { describeQuantity, type Role, type TracedValue, type ValueType } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { raised } from '../layout.ts';

export interface Term {
  /** Its letter in formulas. */
  readonly symbol: string;
  readonly role: Role;
  readonly value: bigint;
  /** Missing if it is no word of the machine. */
  readonly type?: Pick<ValueType, 'bits'>;
  /** From when it is known. */
  readonly position: number;
  /** Written in place of the value, in any notation. */
  readonly text?: string;
  /** Completes a sentence that starts with the symbol. */
  readonly problem?: string;
}

export interface Equation {
  /** What it is for, in a few words. */
  readonly purpose: string;
  readonly term: Term;
  /** The rest of the line, from its equals sign on. */
  readonly parts: readonly (Term | string)[];
}

export function termOf(symbol: string, { name, value, type, position }: TracedValue, problem?: string | false): Term {
  return { symbol, role: describeQuantity(name).role, value, type, position, ...(problem && { problem }) };
}

/** A term that must equal `expected`, as far as `bits` bits can hold it. */
export function checked(symbol: string, traced: TracedValue, expected: bigint, bits: number = traced.type.bits): Term {
  const wrapped = traced.type.signed ? BigInt.asIntN(bits, expected) : BigInt.asUintN(bits, expected);
  return termOf(
    symbol,
    traced,
    BigInt.asUintN(bits, traced.value - expected) !== 0n && `should be ${decimal(wrapped)}`,
  );
}

export const isOutside = (value: bigint, bounds: TracedValue['bounds']): boolean =>
  bounds !== undefined && (value < bounds.low || value > bounds.high);

/** The earliest of `terms` that is wrong, once the run has reached it. Those after it only inherit its fault. */
export function firstWrong(terms: readonly Term[], position: number): Term | undefined {
  return terms.filter((term) => term.problem && term.position <= position).sort((a, b) => a.position - b.position)[0];
}

export const termsIn = (equations: readonly Equation[]): Term[] =>
  equations.flatMap(({ term, parts }) => [...parts.filter((part) => typeof part !== 'string'), term]);

/** A quotient of numbers of any size, to six places. */
export const ratio = (value: bigint, unit: bigint): number => Number((value * 1_000_000n) / unit) / 1e6;

export const twoPlaces = (value: number): string =>
  Math.abs(value) < 1000
    ? value
        .toFixed(2)
        .replace(/^-(?=.*[1-9])/, '−')
        .replace('-', '')
    : decimal(Math.round(value));

/** Such as "−0.25 q". */
export const inModuli = (value: bigint, q: bigint): string => `${twoPlaces(ratio(value, q))} q`;

export const powerOfTwo = (bits: number): string => (bits <= 8 ? String(2 ** bits) : `2${raised(bits)}`);

/** A tick on an axis, such as "−½q" or "2q". */
export function multipleLabel(count: number, unit: string): string {
  if (count === 0) return '0';
  const size = Math.abs(count);
  return `${count < 0 ? '−' : ''}${size === 1 ? '' : size === 0.5 ? '½' : size}${unit}`;
}
