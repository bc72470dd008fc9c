import type { EncodingTable } from '../encoding.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BIT_FIELDS } from './bit-fields.ts';
import { CONTROL } from './control.ts';
import { FIELDS, type ThumbOperandKind } from './fields.ts';
import { MEMORY } from './memory.ts';
import { MULTIPLY } from './multiply.ts';

/** Each instruction lists its 16-bit encodings first. */
export const THUMB: EncodingTable<ThumbOperandKind> = {
  fields: FIELDS,
  encodings: [...ARITHMETIC, ...MULTIPLY, ...BIT_FIELDS, ...MEMORY, ...CONTROL],
};
