// Arguments by the Procedure Call Standard for the Arm Architecture.

import { expect, test } from 'vitest';
import { loadSnippet } from '../snippet.testing.ts';

const STACK_TOP = 0x2001c000;
const PADDING = expect.any(Number);

const word = (value) => ({ value: BigInt(value), bytes: 4 });
const double = (high, low) => ({ value: (BigInt(high) << 32n) | BigInt(low), bytes: 8 });

/** What the function finds in r0 to r3, and between sp and the top of the stack. */
async function enter(args, stack = STACK_TOP) {
  const program = await loadSnippet('bx lr', { cpu: 'cortex-m3' });
  const buffers = program.enter('f', args, { stack });
  const { registers, sp } = program.machine.state();
  const stacked = sp < stack ? [...new Uint32Array(program.machine.read(sp, stack - sp).buffer)] : [];
  return { registers: registers.slice(0, 4), stacked, sp, buffers, program };
}

test.each([
  ['four words fill r0 to r3', [1, 2, 3, 4].map(word), [1, 2, 3, 4], []],
  ['further words go on the stack, the first lowest', [1, 2, 3, 4, 5, 6].map(word), [1, 2, 3, 4], [5, 6]],
  ['the stack is padded above its arguments', [1, 2, 3, 4, 5].map(word), [1, 2, 3, 4], [5, PADDING]],
  ['a 64-bit value has its low word first', [double(2, 1), double(4, 3)], [1, 2, 3, 4], []],
  ['a 64-bit value starts at an even register', [word(1), double(3, 2), word(4)], [1, PADDING, 2, 3], [4, PADDING]],
  [
    'a 64-bit value is not split, and no later word takes the r3 that it leaves',
    [word(1), word(2), word(3), double(5, 4), word(6)],
    [1, 2, 3, PADDING],
    [4, 5, 6, PADDING],
  ],
  [
    'a 64-bit value on the stack is 8-byte aligned',
    [...[1, 2, 3, 4, 5].map(word), double(7, 6)],
    [1, 2, 3, 4],
    [5, PADDING, 6, 7],
  ],
  [
    'narrow values are extended to a word, also on the stack',
    [-1n, 255n, -2n, 3n, -4n, 5n].map((value) => ({ value, bytes: 1 })),
    [0xffffffff, 255, 0xfffffffe, 3],
    [0xfffffffc, 5],
  ],
])('%s', async (_, args, registers, stacked) => {
  expect(await enter(args)).toMatchObject({ registers, stacked });
});

test('sp is 8-byte aligned even if the top of the stack is not', async () => {
  expect((await enter([], STACK_TOP - 4)).sp).toBe(STACK_TOP - 8);
});

test('a buffer is passed as a pointer to its contents', async () => {
  const { registers, stacked, buffers, program } = await enter([
    Uint8Array.of(7),
    ...[1, 2, 3].map(word),
    Uint8Array.of(8, 9),
  ]);
  expect([registers[0], stacked[0]]).toEqual(buffers);
  expect([...program.machine.read(buffers[0], 1), ...program.machine.read(buffers[1], 2)]).toEqual([7, 8, 9]);
});

test("stacked arguments are the caller's, so they do not count as the function's stack", async () => {
  const program = await loadSnippet('push {r4, lr}; ldr r0, [sp, #8]; pop {r4, pc}', { cpu: 'cortex-m3' });
  program.enter('f', [1, 2, 3, 4, 5].map(word));
  const { registers, stackBytes } = program.finish();
  expect([registers[0], stackBytes]).toEqual([5, 8]);
});
