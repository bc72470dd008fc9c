import type { EncodingTable } from '../encoding.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { CONTROL } from './control.ts';
import { FIELDS, type AvrOperandKind } from './fields.ts';
import { MEMORY } from './memory.ts';

export const AVR: EncodingTable<AvrOperandKind> = {
  fields: FIELDS,
  encodings: [...ARITHMETIC, ...MEMORY, ...CONTROL],
};
