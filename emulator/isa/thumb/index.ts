import type { EncodingTable } from '../encoding.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BIT_FIELDS } from './bit-fields.ts';
import { CONTROL } from './control.ts';
import { DSP } from './dsp.ts';
import { FIELDS, type ThumbOperandKind } from './fields.ts';
import { FLOAT } from './float.ts';
import { MEMORY } from './memory.ts';
import { MULTIPLY } from './multiply.ts';

/** Each instruction lists its 16-bit encodings first. */
export const THUMB: EncodingTable<ThumbOperandKind> = {
  fields: FIELDS,
  encodings: [...ARITHMETIC, ...MULTIPLY, ...BIT_FIELDS, ...MEMORY, ...CONTROL, ...DSP, ...FLOAT],
};
