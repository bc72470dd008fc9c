// Words that the WAMR host prints too, through scripts/tables/wamr-host.ts.

import type { Ending } from '../../machine/index.ts';

export const ARGUMENT_HELP = `
Arguments of the function:
  42  -7  0x7fe001        a 32-bit integer; u8: i8: u16: i16: u64: i64: give other widths
  buf:BYTES[:FILL]        a new buffer; FILL is a byte, random, modQ (32-bit words) or mod16:Q
  hex:00ff  file:PATH     a buffer of these bytes
  i16s:1,-2  i32s:1,-2    a buffer of these numbers
  sym:NAME                a symbol's address
  secret:ARG              any of the above, marked secret`;

export const ENDINGS: Readonly<Record<Ending, string>> = {
  exited: 'exited',
  halted: 'halted in an endless loop or sleep',
  returned: 'returned from its reset handler',
  matched: 'printed the awaited text',
  fault: 'faulted',
};
