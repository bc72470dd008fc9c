// avr-gcc's calling convention, and the stack.

import { describe, expect, test } from 'vitest';
import { loadSnippet, runSnippet } from '../snippet.testing.ts';

const SMALL_CHIP = { cpu: 'avr', board: 'atmega328p' };
const RAM_BYTES = 2048;
const RETURN_ADDRESS_BYTES = 2;

describe('arguments', () => {
  /** The bytes of the nth argument are 0xn1, 0xn2 and so on. */
  const bytesOf = (index, size) => Array.from({ length: size }, (_, byte) => 16 * (index + 1) + byte + 1);
  const integer = (size, index) => ({
    value: BigInt(`0x${Buffer.from(bytesOf(index, size).reverse()).toString('hex')}`),
    bytes: size,
  });

  // A place is the register of the lowest byte.
  test.each([
    { sizes: [1, 1, 1], places: [24, 22, 20] },
    { sizes: [2, 4, 8], places: [24, 20, 12] },
    { sizes: [3, 1, 3], places: [22, 20, 16] },
    { sizes: [8, 8, 2], places: [18, 10, 8] },
    { sizes: [8, 8, 2, 1, 3, 2], places: [18, 10, 8, 'stack', 'stack', 'stack'] },
    { sizes: [8, 8, 4, 1], places: [18, 10, 'stack', 'stack'] },
  ])('of $sizes bytes go to $places', async ({ sizes, places }) => {
    const program = await loadSnippet('ret', SMALL_CHIP);
    program.enter('f', sizes.map(integer));
    const [registers, stacked] = [Array(32).fill(0), []];
    for (const [index, place] of places.entries()) {
      if (place === 'stack') stacked.push(...bytesOf(index, sizes[index]));
      else registers.splice(place, sizes[index], ...bytesOf(index, sizes[index]));
    }
    const state = program.machine.state();
    expect(state.registers).toEqual(registers);
    expect([...program.machine.read(state.sp + 1 + RETURN_ADDRESS_BYTES, stacked.length)]).toEqual(stacked);
    expect(program.finish().stackBytes).toBe(RETURN_ADDRESS_BYTES);
  });

  test('a negative integer fills only its own bytes, and a buffer is a 16-bit pointer', async () => {
    const source = 'movw r26, r22 $ ld r0, X $ ret';
    const { registers } = await runSnippet(source, SMALL_CHIP, [{ value: -2n, bytes: 1 }, Uint8Array.of(7)]);
    expect([registers[24], registers[25], registers[0]]).toEqual([0xfe, 0, 7]);
  });
});

describe('the stack', () => {
  const moveSp = (bytes) => `subi r28, lo8(${bytes}) $ sbci r29, hi8(${bytes})
    in r0, 0x3f $ cli $ out 0x3e, r29 $ out 0x3f, r0 $ out 0x3d, r28`;

  /** As avr-gcc opens and closes a frame. sp is written a byte at a time, on lines 3 and 5. */
  const withFrame = (frameBytes, dataBytes) => `in r28, 0x3d $ in r29, 0x3e
    ${moveSp(frameBytes)}
    ${moveSp(-frameBytes)}
    ret
    .section .bss $ .space ${dataBytes}`;

  const overflow = (line, floor) => ({
    kind: 'stack-overflow',
    message: expect.stringContaining(`grew below ${floor}`),
    location: { line },
  });

  test.each([
    ['out of RAM', 0, '0x0100'],
    ['into data', 0x123, '0x0223'],
  ])('may not be pushed %s', async (_, dataBytes, floor) => {
    const state = await runSnippet(`push r0\nrjmp f\n.section .bss\n.space ${dataBytes}`, SMALL_CHIP);
    expect(state).toMatchObject({ fault: overflow(1, floor), stackBytes: RAM_BYTES - dataBytes });
  });

  test('may not run into a buffer by recursion', async () => {
    const { fault } = await runSnippet('rcall f', SMALL_CHIP, [new Uint8Array(0x400)]);
    expect(fault).toMatchObject(overflow(1, '0x0500'));
  });

  test('may hold a frame that reaches down to the data', async () => {
    const state = await runSnippet(withFrame(RAM_BYTES - 100 - RETURN_ADDRESS_BYTES, 100), SMALL_CHIP);
    expect(state).toMatchObject({ fault: undefined, stackBytes: RAM_BYTES - 100 });
  });

  test.each([
    ['one byte too large', RAM_BYTES - 100 - RETURN_ADDRESS_BYTES + 1],
    ['so large that sp wraps', 2 * RAM_BYTES],
  ])('may not hold a frame %s', async (_, frameBytes) => {
    const { fault } = await runSnippet(withFrame(frameBytes, 100), SMALL_CHIP);
    expect(fault).toMatchObject(overflow(3, '0x0164'));
  });

  test('is not measured while only one byte of sp has changed', async () => {
    const program = await loadSnippet(withFrame(16, 0x3e0), SMALL_CHIP);
    // From 0x0505 to 0x04f5, sp passes through 0x0405, which is in the data.
    program.enter('f', [], { stack: 0x508 });
    expect(program.finish().stackBytes).toBe(RETURN_ADDRESS_BYTES + 16);
  });
});
