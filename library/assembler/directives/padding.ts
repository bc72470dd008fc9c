// Alignment, and runs of equal bytes.

import type { Assembly, Directive, Directives } from '../assembly.ts';
import { offsetOf, type Tail } from '../sections/section.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, type Spot } from '../text/line.ts';
import { checkStorable, integerBytes } from './data.ts';
import { named } from './remarks.ts';

const MOST_ALIGNMENT_BITS = 16;

/** The bytes to repeat, or for code, instructions that do nothing. */
type Fill = readonly number[] | 'nops';

const ZEROS: Fill = [0];

/** `check` runs once the size is final. */
function addPadding(tail: Tail, fill: Fill, assembly: Assembly, check?: () => void): void {
  const { section, dialect } = assembly;
  if (fill !== 'nops') checkStorable(fill, assembly, tail.spot);
  assembly.startData(tail.spot);
  const placed = section.addTail(tail);
  assembly.afterLayout(tail.spot, () => {
    check?.();
    const start = offsetOf(placed.start);
    const padding = section.bytes.subarray(start, start + placed.byteCount);
    if (fill === 'nops') dialect.fillWithNops(padding, assembly.board);
    else repeatInto(padding, fill);
  });
}

function repeatInto(bytes: Uint8Array, pattern: readonly number[]): void {
  // Padding that is no whole number of patterns starts with zeros.
  const patterns = bytes.subarray(bytes.length % pattern.length);
  if (patterns.length > 0) patterns.set(pattern);
  for (let filled = pattern.length; filled < patterns.length; filled *= 2) patterns.copyWithin(filled, 0, filled);
}

const shortfall = (offset: number, multiple: number): number => (multiple - (offset % multiple)) % multiple;

/** Pads to a multiple of `alignment`, unless that takes more than `mostBytes`. */
export function padTo(alignment: number, assembly: Assembly, spot: Spot, fill = ZEROS, mostBytes = Infinity): void {
  if (alignment === 1) return;
  assembly.section.alignAtLeast(alignment);
  const measure = (offset: number): number =>
    shortfall(offset, alignment) > mostBytes ? 0 : shortfall(offset, alignment);
  addPadding({ spot, alignment, measure }, fill, assembly);
}

export function padSectionEnds({ sections, dialect, board }: Assembly): void {
  for (const section of sections.all) {
    const { bytes } = section;
    const missing = shortfall(bytes.length, dialect.sizeMultiple(section));
    if (missing === 0) continue;
    section.bytes = new Uint8Array(bytes.length + missing);
    section.bytes.set(bytes);
    if (section.kind === 'code') dialect.fillWithNops(section.bytes.subarray(bytes.length), board);
  }
}

/** In bytes. */
export function readAlignment(cursor: Cursor, assembly: Assembly): number {
  const spot = cursor.spot();
  const alignment = assembly.readCount(cursor, 'the alignment', 2 ** MOST_ALIGNMENT_BITS);
  if ((alignment & (alignment - 1)) !== 0) fail(spot, `the alignment must be a power of two, but it is ${alignment}`);
  return Math.max(alignment, 1);
}

function readPowerOfTwo(cursor: Cursor, assembly: Assembly): number {
  return 2 ** assembly.readCount(cursor, 'the power of two to align to', MOST_ALIGNMENT_BITS);
}

function readPowerOrDefault(cursor: Cursor, assembly: Assembly): number {
  const alignment = cursor.atEnd ? 1 : readPowerOfTwo(cursor, assembly);
  return alignment > 1 ? alignment : assembly.dialect.defaultAlignment;
}

/** `ALIGNMENT, FILL, MOST`, of which the last two may be left out. */
function align(readBytes: (cursor: Cursor, assembly: Assembly) => number, fillBytes = 1): Directive {
  return (cursor, assembly, spot) => {
    const alignment = readBytes(cursor, assembly);
    const hasFill = cursor.take(',') && cursor.next !== ',' && !cursor.atEnd;
    const usualFill = assembly.section.kind === 'code' ? 'nops' : ZEROS;
    const fill = hasFill ? integerBytes(assembly.readConstant(cursor), fillBytes) : usualFill;
    const mostBytes = cursor.take(',') ? assembly.readCount(cursor, 'the most padding') : 0;
    padTo(alignment, assembly, spot, fill, mostBytes || Infinity);
  };
}

function readFillByte(cursor: Cursor, assembly: Assembly): number[] {
  return integerBytes(cursor.take(',') ? assembly.readConstant(cursor) : 0n, 1);
}

/** `COUNT, …`, where the count may depend on labels. */
function run(readPattern: (cursor: Cursor, assembly: Assembly) => number[]): Directive {
  return (cursor, assembly) => {
    const { resolver, section } = assembly;
    const spot = cursor.spot();
    const count = assembly.readExpression(cursor);
    const pattern = readPattern(cursor, assembly);
    const size = (): number => Number(resolver.number(count, spot)) * pattern.length;
    const check = (): void => {
      if (size() < 0) fail(spot, `the count may not be negative, but it is ${resolver.number(count, spot)}`);
    };
    if (resolver.numberIfKnown(count, spot) === undefined) {
      return addPadding({ spot, firstGuess: 0, measure: () => Math.max(size(), 0) }, pattern, assembly, check);
    }
    check();
    checkStorable(pattern, assembly, spot);
    assembly.budget.bytes.spend(size(), spot);
    assembly.startData(spot);
    const start = section.fixed.reserve(size());
    repeatInto(section.fixed.bytes.subarray(start), pattern);
  };
}

/** `, SIZE, VALUE`. Only the low four bytes of the value count. */
function readFillPattern(cursor: Cursor, assembly: Assembly): number[] {
  const byteCount = cursor.take(',') ? assembly.readCount(cursor, 'the size of an item', 8) : 1;
  return integerBytes(cursor.take(',') ? BigInt.asUintN(32, assembly.readConstant(cursor)) : 0n, byteCount);
}

/** `.org OFFSET` and `. = OFFSET` */
export const advanceTo: Directive = (cursor, assembly) => {
  const { resolver, section } = assembly;
  const spot = cursor.spot();
  const start = section.here();
  const expression = assembly.readExpression(cursor);
  const distanceFrom = (offset: number): number => {
    const { plus, addend } = resolver.address(expression, spot);
    if (!plus) return Number(addend) - offset;
    if (plus.position?.fragment.section === section) return offsetOf(plus.position) + Number(addend) - offset;
    return resolver.refuse(expression, spot, 'this must be a place in the present section');
  };
  const measure = (offset: number): number => Math.max(distanceFrom(offset), 0);
  addPadding({ spot, firstGuess: 0, measure }, readFillByte(cursor, assembly), assembly, () => {
    if (distanceFrom(offsetOf(start)) < 0) fail(spot, `the section is already ${offsetOf(start)} bytes long`);
  });
};

export const PADDING: Directives = {
  '.align': align(readPowerOrDefault),
  '.p2align': align(readPowerOfTwo),
  '.p2alignw': align(readPowerOfTwo, 2),
  '.p2alignl': align(readPowerOfTwo, 4),
  '.balign': align(readAlignment),
  '.balignw': align(readAlignment, 2),
  '.balignl': align(readAlignment, 4),
  ...named('.space .skip .zero', run(readFillByte)),
  '.fill': run(readFillPattern),
  '.org': advanceTo,
};
