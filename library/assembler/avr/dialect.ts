import type { Dialect } from '../dialect.ts';
import { AvrAssembler } from './assembler.ts';
import { readDatum } from './modifiers.ts';

export const AVR_DIALECT: Dialect = {
  punctuation: { comment: ';', separator: '$', wordCharacters: '' },
  wordBytes: 2,
  defaultAlignment: 1,
  // Zeros are `nop`s already.
  fillWithNops: () => undefined,
  sizeMultiple: ({ alignment }) => alignment,
  readDatum,
  dataRelocations: { 1: 'R_AVR_8', 2: 'R_AVR_16', 4: 'R_AVR_32', relative: 'R_AVR_32_PCREL' },
  start: (assembly) => new AvrAssembler(assembly),
};
