// The bits of an instruction or datum that a relocation fills in.

import { readInteger, writeInteger } from '../little-endian.ts';

export interface Field {
  /** The size of the whole instruction or datum. */
  readonly byteCount: number;
  /** The signed number that the field holds. */
  read(bytes: Uint8Array, offset: number): number;
  /** Stores as much of `value` as fits, and leaves the other bits alone. */
  write(bytes: Uint8Array, offset: number, value: number): void;
}

/** Adjacent bits within one little-endian unit. */
interface Run {
  readonly letter: string;
  readonly unitOffset: number;
  readonly unitBytes: number;
  readonly lowBit: number;
  readonly bitCount: number;
}

/**
 * A field drawn as in the manuals: little-endian units in memory order, each with its highest bit first. Dots are left
 * alone. The value's bits go to the `a`s, then the `b`s and so on, highest first, except for `droppedBits` low ones.
 */
export function bitField(picture: string, droppedBits = 0): Field {
  const runs = runsOf(picture);
  const lowestFirst = runs.toReversed();
  const spareBits = 32 - runs.reduce((sum, run) => sum + run.bitCount, 0);
  return {
    byteCount: picture.replaceAll(' ', '').length / 8,
    read(bytes, offset) {
      let value = 0;
      for (const { unitOffset, unitBytes, lowBit, bitCount } of runs) {
        const unit = readInteger(bytes, offset + unitOffset, unitBytes);
        value = (value << bitCount) | ((unit >>> lowBit) & ones(bitCount));
      }
      return ((value << spareBits) >> spareBits) << droppedBits;
    },
    write(bytes, offset, value) {
      let rest = value >> droppedBits;
      for (const { unitOffset, unitBytes, lowBit, bitCount } of lowestFirst) {
        const mask = ones(bitCount) << lowBit;
        const unit = readInteger(bytes, offset + unitOffset, unitBytes);
        writeInteger(bytes, offset + unitOffset, unitBytes, (unit & ~mask) | ((rest << lowBit) & mask));
        rest >>= bitCount;
      }
    },
  };
}

export function dataField(bitCount: 8 | 16 | 32, droppedBits = 0): Field {
  return bitField('a'.repeat(bitCount), droppedBits);
}

/** A field that does not hold its value in two's complement. */
export function recoded(field: Field, encode: (value: number) => number, decode: (bits: number) => number): Field {
  return {
    byteCount: field.byteCount,
    read: (bytes, offset) => decode(field.read(bytes, offset)),
    write: (bytes, offset, value) => field.write(bytes, offset, encode(value)),
  };
}

export const NO_FIELD: Field = bitField('');

function runsOf(picture: string): Run[] {
  const runs: Run[] = [];
  let unitOffset = 0;
  for (const unit of picture.split(' ')) {
    const unitBytes = unit.length / 8;
    for (const { 0: letters, index } of unit.matchAll(/([a-z])\1*/g)) {
      const bitCount = letters.length;
      runs.push({ letter: letters[0]!, unitOffset, unitBytes, lowBit: unit.length - index - bitCount, bitCount });
    }
    unitOffset += unitBytes;
  }
  return runs.sort((left, right) => left.letter.charCodeAt(0) - right.letter.charCodeAt(0));
}

function ones(bitCount: number): number {
  return -1 >>> (32 - bitCount);
}
