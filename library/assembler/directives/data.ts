// Numbers, addresses and strings.

import type { Assembly, Directive, Directives } from '../assembly.ts';
import type { Datum } from '../dialect.ts';
import { isNumber } from '../expressions/resolve.ts';
import { distanceBetween, offsetOf, type Position } from '../sections/section.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { readStringBytes } from '../text/strings.ts';
import { named } from './remarks.ts';

/** A string or a LEB128 number takes about as long as this many steps through an expression. */
const STEPS_PER_ITEM = 8;

/** Little-endian, without the bits that do not fit. */
export function integerBytes(value: bigint, byteCount: number): number[] {
  const bytes: number[] = [];
  let word = 0;
  for (let index = 0; index < byteCount; index++) {
    if (index % 4 === 0) word = Number(BigInt.asIntN(32, index === 0 ? value : value >> 32n));
    bytes.push((word >> (8 * index)) & 0xff);
  }
  return bytes;
}

export function checkStorable(bytes: ArrayLike<number>, { section }: Assembly, spot: Spot): void {
  if (section.kind === 'zeroed' && Array.from(bytes).some((byte) => byte !== 0)) {
    fail(spot, `${quote(section.name)} holds only zeros: put values in \`.data\` or \`.rodata\``);
  }
}

function addBytes(bytes: ArrayLike<number>, assembly: Assembly, spot: Spot): void {
  checkStorable(bytes, assembly, spot);
  assembly.budget.bytes.spend(bytes.length, spot);
  assembly.section.fixed.append(bytes);
}

/** Adds a number now, or leaves room for what must wait for the layout or the linker. */
export function addDatum(datum: Datum, byteCount: number, assembly: Assembly, spot: Spot): void {
  const { resolver, section } = assembly;
  const known = resolver.numberIfKnown(datum.expression, spot);
  if (known !== undefined) return addBytes(numberBytes(datum, known, byteCount, spot), assembly, spot);

  if (section.kind !== 'info') resolver.markTargets(datum.expression, spot);
  const position = section.here();
  checkStorable([1], assembly, spot);
  addBytes(integerBytes(0n, byteCount), assembly, spot);
  assembly.afterLayout(spot, () => {
    const value = resolver.attempt(datum.expression, spot);
    if (isNumber(value)) section.bytes.set(numberBytes(datum, value.addend, byteCount, spot), offsetOf(position));
    else relocateDatum(datum, byteCount, position, assembly, spot);
  });
}

/** GNU warns about a number that does not fit, and stores its low bits. Here that is an error. */
function numberBytes({ modifier }: Datum, number: bigint, byteCount: number, spot: Spot): number[] {
  const value = modifier ? modifier.apply(number) : number;
  const limit = 1n << BigInt(8 * byteCount);
  if (value >= limit || value < -limit) {
    fail(spot, `${value} does not fit in ${8 * byteCount} bits: the range is ${-limit / 2n} to ${limit - 1n}`);
  }
  return integerBytes(value, byteCount);
}

function relocateDatum(datum: Datum, byteCount: number, position: Position, assembly: Assembly, spot: Spot): void {
  const { resolver, dialect } = assembly;
  const { plus, minus, addend = 0n } = resolver.attempt(datum.expression, spot) ?? {};
  const fromMinus = minus?.position && distanceBetween(minus.position, position);
  if (plus && fromMinus !== undefined && byteCount === 4 && !datum.modifier?.relocation) {
    return assembly.relocate(
      position,
      dialect.dataRelocations.relative,
      { plus, addend: addend + BigInt(fromMinus) },
      spot,
    );
  }
  const address = resolver.address(datum.expression, spot);
  const type = datum.modifier?.relocation ?? dialect.dataRelocations[byteCount];
  if (!type) resolver.refuse(datum.expression, spot, `the linker cannot store this in ${8 * byteCount} bits`);
  else assembly.relocate(position, type, address, spot);
}

function integers(size: number | 'word'): Directive {
  return (cursor, assembly, spot) => {
    const byteCount = size === 'word' ? assembly.dialect.wordBytes : size;
    assembly.startData(spot);
    cursor.forEachItem(() => {
      const itemSpot = cursor.spot();
      addDatum(assembly.dialect.readDatum(cursor, byteCount, assembly), byteCount, assembly, itemSpot);
    });
  };
}

/** Decoding has put U+FFFD for any bytes that are not UTF-8. In a comment that does no harm. */
function readIntactString(cursor: Cursor): Uint8Array {
  const spot = cursor.spot();
  const bytes = readStringBytes(cursor);
  if (!cursor.text.slice(spot.offset, cursor.offset).includes('\ufffd')) return bytes;
  fail(spot, 'this string is not in UTF-8: save the file as UTF-8, or write its bytes as in `\\xe9`');
}

/** Strings that follow each other without a comma are one string. */
function strings(terminator: readonly number[]): Directive {
  return (cursor, assembly, spot) => {
    assembly.startData(spot);
    cursor.forEachItem(() => {
      do {
        assembly.budget.steps.spend(STEPS_PER_ITEM, spot);
        addBytes(readIntactString(cursor), assembly, spot);
      } while (cursor.next === '"');
      addBytes(terminator, assembly, spot);
    });
  };
}

function leb128Bytes(value: bigint, isSigned: boolean): number[] {
  const bytes: number[] = [];
  let rest = isSigned ? value : BigInt.asUintN(64, value);
  for (; isSigned ? rest < -0x40n || rest >= 0x40n : rest >= 0x80n; rest >>= 7n)
    bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest & 0x7fn)];
}

function leb128(isSigned: boolean): Directive {
  return (cursor, assembly, directive) => {
    const { resolver, section } = assembly;
    assembly.startData(directive);
    cursor.forEachItem(() => {
      const spot = cursor.spot();
      const expression = assembly.readExpression(cursor);
      const encode = (): number[] => leb128Bytes(resolver.number(expression, spot), isSigned);
      assembly.budget.steps.spend(STEPS_PER_ITEM, spot);
      if (resolver.numberIfKnown(expression, spot) !== undefined) return addBytes(encode(), assembly, spot);
      const { start } = section.addTail({ spot, firstGuess: 1, measure: () => encode().length });
      assembly.afterLayout(spot, () => section.bytes.set(encode(), offsetOf(start)));
    });
  };
}

export const DATA: Directives = {
  '.byte': integers(1),
  ...named('.short .hword .2byte', integers(2)),
  '.word': integers('word'),
  ...named('.long .int .4byte', integers(4)),
  ...named('.quad .8byte', integers(8)),
  '.ascii': strings([]),
  ...named('.asciz .string', strings([0])),
  '.uleb128': leb128(false),
  '.sleb128': leb128(true),
};
