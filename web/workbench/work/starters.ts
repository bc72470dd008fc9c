// First files for someone who has brought none.

import { CPUS, type Cpu } from '../../../library/index.ts';
import { DEFAULT_CYCLE_LIMIT, safeName, type Work } from './work.ts';

const THUMB = `@ Replaces each byte with the sum of those up to it, and returns the total.
@
@ uint32_t running_sum(uint8_t *bytes, uint16_t count);

.syntax unified
.thumb
.text

bytes .req r0
count .req r1
sum   .req r2
byte  .req r3

.global running_sum
.type running_sum, %function
running_sum:
    movs  sum, #0
1:  ldrb  byte, [bytes]
    adds  sum, sum, byte
    strb  sum, [bytes]
    adds  bytes, #1
    subs  count, #1
    bne   1b
    movs  r0, sum
    bx    lr
`;

const AVR = `; Replaces each byte with the sum of those up to it, and returns the total.
;
; uint32_t running_sum(uint8_t *bytes, uint16_t count);

.text
.global running_sum
.type running_sum, @function
running_sum:
    movw  r30, r24
    movw  r26, r22
    clr   r22
    clr   r23
    movw  r24, r22
1:  ld    r18, Z
    add   r22, r18
    adc   r23, r1
    adc   r24, r1
    st    Z+, r22
    sbiw  r26, 1
    brne  1b
    ret
`;

export function starterFor(cpu: Cpu): Work {
  const [file, symbol] = ['running_sum.S', 'running_sum'];
  return {
    files: [{ name: file, text: CPUS[cpu].instructionSet === 'avr' ? AVR : THUMB }],
    call: { file, symbol, args: ['buf:16:random', 'u16:16'], maxCycles: DEFAULT_CYCLE_LIMIT },
  };
}

/** The NTT of the package's example, for the CPUs that can run it. */
const NTT_FOLDERS: Partial<Record<Cpu, string>> = { 'cortex-m3': 'cortex-m3', 'cortex-m4': 'cortex-m3', avr: 'avr' };
const NTT_FILES = import.meta.glob<string>('./**/*.{S,inc,h}', {
  base: '../../../example/src',
  query: '?raw',
  import: 'default',
  eager: true,
});

export function nttFor(cpu: Cpu): Work | undefined {
  const folder = NTT_FOLDERS[cpu];
  const files = Object.entries(NTT_FILES)
    .map(([path, text]) => ({ name: safeName(path), text }))
    .filter(({ name }) => !name.includes('/') || name.startsWith(`${folder}/`));
  return folder === undefined ? undefined : { files };
}
