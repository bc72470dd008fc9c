// Reads a row's `bits`, and moves field values into and out of an instruction word.

import type { Encoding, EncodingTable, FieldValues } from './encoding.ts';
import { firstBrokenRule } from './rules.ts';

/** `width` bits that stand at `wordBit` in the instruction and at `fieldBit` in the field. */
export interface Slice {
  readonly wordBit: number;
  readonly fieldBit: number;
  readonly width: number;
}

export interface FieldLayout {
  readonly name: string;
  readonly slices: readonly Slice[];
  /** One more than the highest bit that is encoded. */
  readonly width: number;
  readonly signed: boolean;
  readonly bias: number;
}

export interface Layout {
  readonly encoding: Encoding;
  readonly bytes: 2 | 4;
  /** A word has this row's fixed bits if `word & mask` is `match`. A 32-bit word has its first halfword on top. */
  readonly mask: number;
  readonly match: number;
  readonly fields: readonly FieldLayout[];
}

const FIELD_PART = /^(?<name>\w+)(?::(?<width>\d+)|\[(?<high>\d+)(?::(?<low>\d+))?\])?$/;

const ones = (width: number): number => 0xffffffff >>> (32 - width);

export function layOut(encoding: Encoding, table: EncodingTable): Layout {
  const slices = new Map<string, Slice[]>();
  let [wordBit, mask, match] = [0, 0, 0];
  for (const part of encoding.bits.split(' ').reverse()) {
    if (/^[01]+$/.test(part)) {
      mask += ones(part.length) * 2 ** wordBit;
      match += parseInt(part, 2) * 2 ** wordBit;
      wordBit += part.length;
      continue;
    }
    const { name, width = '1', high = Number(width) - 1, low } = FIELD_PART.exec(part)!.groups!;
    const fieldBit = Number(low ?? (part.includes('[') ? high : 0));
    const slice = { wordBit, fieldBit, width: Number(high) - fieldBit + 1 };
    slices.set(name!, [...(slices.get(name!) ?? []), slice]);
    wordBit += slice.width;
  }
  if (wordBit !== 16 && wordBit !== 32) throw new Error(`${encoding.syntax} has ${wordBit} bits`);
  const fields = [...slices].map(([name, parts]) => ({
    name,
    slices: parts,
    width: Math.max(...parts.map((slice) => slice.fieldBit + slice.width)),
    signed: table.fields[name]!.signed ?? false,
    bias: table.fields[name]!.bias ?? 0,
  }));
  return { encoding, bytes: wordBit === 16 ? 2 : 4, mask, match, fields };
}

export function extractField(field: FieldLayout, word: number): number {
  let bits = 0;
  for (const slice of field.slices) bits |= ((word >>> slice.wordBit) & ones(slice.width)) << slice.fieldBit;
  const unused = 32 - field.width;
  return (field.signed ? (bits << unused) >> unused : bits) + field.bias;
}

/** The field's bits in their places. A value fits if `extractField` gives it back. */
export function depositField(field: FieldLayout, value: number): number {
  const bits = value - field.bias;
  let word = 0;
  for (const slice of field.slices) word |= ((bits >> slice.fieldBit) & ones(slice.width)) << slice.wordBit;
  return word >>> 0;
}

export function encodeFields(layout: Layout, values: FieldValues): number {
  let word = layout.match;
  for (const field of layout.fields) word |= depositField(field, values[field.name]!);
  return word >>> 0;
}

/** The values of the row's fields, implied ones included, or undefined if the word is not this encoding. */
export function decodeFields(layout: Layout, word: number): FieldValues | undefined {
  if ((word & layout.mask) >>> 0 !== layout.match) return undefined;
  const values = { ...layout.encoding.implies };
  for (const field of layout.fields) values[field.name] = extractField(field, word);
  const isDefined = encodeFields(layout, values) === word && !firstBrokenRule(layout.encoding.rules, values);
  return isDefined ? values : undefined;
}
