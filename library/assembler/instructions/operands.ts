// Operands as they are written, and the kinds of field that they fill.

import type { FieldValues } from '../../../emulator/isa/encoding.ts';
import type { FieldLayout } from '../../../emulator/isa/layout.ts';
import type { Datum } from '../dialect.ts';
import type { Spot } from '../text/line.ts';

/** The shapes that carry a value. Any other shape is punctuation or a keyword, such as `[`, `X+` or `rrx`. */
export const REGISTER = 'register';
export const NUMBER = '#';
export const LIST = 'list';
export const WORD = 'word';

/** An instruction's operands are a flat list: `r0, [r1, #4]` is a register, `[`, a register, a number and `]`. */
export interface Operand {
  /** A keyword before a number is part of its shape: `lsl #` or `Y+#`. */
  readonly shape: string;
  /** NaN while it is `pending`. */
  readonly value: number;
  readonly spot: Spot;
  /** A `WORD`, in lower case. */
  readonly word?: string;
  /** What the value will come from, once the labels and later definitions are known. */
  readonly pending?: Datum;
}

export function withValue({ shape, spot }: Operand, value: number): Operand {
  return { shape, value, spot };
}

/** The operand for an expression, which is pending if its value is not known yet. */
export function numberOperand(shape: string, datum: Datum, known: bigint | undefined, spot: Spot): Operand {
  if (known === undefined) return { shape, value: NaN, spot, pending: datum };
  return { shape, value: Number(datum.modifier ? datum.modifier.apply(known) : known), spot };
}

export interface OperandKind {
  readonly shape: string;
  /** The field's value, or undefined if it has none for this operand. By default, the operand's own. */
  readonly read?: (operand: Operand, earlier: FieldValues) => number | undefined;
  readonly write: (value: number, values: FieldValues) => string;
  /** What messages call it. */
  readonly noun?: string;
  /** What it may be, if that is not simply the field's range. */
  readonly allowed?: (range: FieldRange, earlier: FieldValues) => string;
}

export interface FieldRange {
  readonly low: number;
  readonly high: number;
  readonly step: number;
  /** The bits below the highest that are not encoded. */
  readonly holes: number;
}

export function rangeOf({ slices, width, signed, bias }: FieldLayout): FieldRange {
  const bits = slices.reduce((all, slice) => all | (((1 << slice.width) - 1) << slice.fieldBit), 0);
  const sign = signed ? 1 << (width - 1) : 0;
  return { low: bias - sign, high: bias + bits - sign, step: bits & -bits, holes: ((1 << width) - 1) & ~bits };
}

export function isInRange(value: number, { low, high, holes }: FieldRange): boolean {
  return value >= low && value <= high && ((value - low) & holes) === 0;
}

export function describeRange({ low, high, step }: Omit<FieldRange, 'holes'>): string {
  return `${step > 1 ? `a multiple of ${step} ` : ''}from ${low} to ${high}`;
}

/** `a, b or c` */
export function alternatives(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} or ${items.at(-1)}` : items.join('');
}

export function registerKind(names: readonly string[]): OperandKind {
  return {
    shape: REGISTER,
    write: (number) => names[number]!,
    allowed({ low, high, step }) {
      if (step === 1) return `${names[low]} to ${names[high]}`;
      const every = names.slice(low, high + 1).filter((_, index) => index % step === 0);
      return every.length > 4 ? 'an even register' : alternatives(every);
    },
  };
}

/** A label at `distance` bytes from `.` */
export function writeDistance(distance: number): string {
  return distance < 0 ? `.${distance}` : `.+${distance}`;
}
