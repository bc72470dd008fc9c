// Where a call's buffers and stack go, and what is refused.

import { describe, expect, test } from 'vitest';
import { findBoard } from './boards.ts';
import { Program } from './program/program.ts';
import { loadSnippet } from './snippet.testing.ts';

const DATA_BYTES = 20;
const TARGETS = [
  { cpu: 'cortex-m3', board: 'stm32f100', returns: 'bx lr' },
  { cpu: 'avr', board: 'atmega328p', returns: 'ret' },
];

const refusal = (kind, text) =>
  expect.objectContaining({ name: 'TwiddleError', kind, message: expect.stringContaining(text) });

const loadWithData = (target) => loadSnippet(`${target.returns}\n.data\n.space ${DATA_BYTES}, 1`, target);

describe.each(TARGETS)('on the $board', (target) => {
  const { ram } = findBoard(target.cpu, target.board);
  const ramEnd = ram.address + ram.bytes;

  test('buffers follow the data, each at a multiple of 8, and may be empty', async () => {
    const program = await loadWithData(target);
    const buffers = [Uint8Array.of(1, 2, 3), new Uint8Array(), Uint8Array.of(4)];
    const addresses = program.enter('f', buffers);
    expect(addresses.map((address) => address - ram.address)).toEqual([24, 32, 32]);
    program.finish();
    expect(addresses.map((address, index) => program.machine.read(address, buffers[index].length))).toEqual(buffers);
  });

  test('buffers may lie above the stack, up to the last byte of RAM', async () => {
    const program = await loadWithData(target);
    expect(program.enter('f', [new Uint8Array(64)], { buffers: ramEnd - 64, stack: ramEnd - 64 })).toEqual([
      ramEnd - 64,
    ]);
    expect(program.finish().sp).toBeLessThanOrEqual(ramEnd - 64);
  });

  const manyIntegers = Array(40).fill({ value: 0n, bytes: 4 });

  test.each([
    ['a buffer larger than RAM', [new Uint8Array(ram.bytes)], {}, 'does not fit'],
    ['a buffer over the end of RAM', [new Uint8Array(9)], { buffers: ramEnd - 8 }, 'does not fit'],
    ['a buffer below RAM', [new Uint8Array(8)], { buffers: ram.address - 8 }, 'does not fit'],
    ['a buffer at the last address', [new Uint8Array(8)], { buffers: 0xffffffff }, 'does not fit'],
    ['a buffer over the data', [new Uint8Array(8)], { buffers: ram.address + 16 }, 'overwrite'],
    ['a stack above RAM', [], { stack: ramEnd + 1 }, 'outside RAM'],
    ['a stack below RAM', [], { stack: ram.address }, 'outside RAM'],
    ['a stack at the last address', [], { stack: 0xffffffff }, 'outside RAM'],
    ['a stack in the data', [], { stack: ram.address + DATA_BYTES }, 'would start in'],
    ['a stack in a buffer', [new Uint8Array(8)], { buffers: ramEnd - 8 }, 'would start in'],
    ['a stack too small for the arguments', manyIntegers, { stack: ram.address + 64 }, 'would start in'],
  ])('%s is refused, and leaves no call to run', async (_, args, options, text) => {
    const program = await loadWithData(target);
    program.enter('f');
    program.machine.run(1);
    expect(() => program.enter('f', args, options)).toThrow(refusal('layout', text));
    expect(program.machine.state()).toMatchObject({ instructions: 0, cycles: 0 });
    expect(() => program.finish()).toThrow(refusal('usage', 'No call'));
    program.enter('f');
    expect(program.finish().instructions).toBe(1);
  });

  test.each([
    { address: -8, bytes: 8 },
    { address: 2 ** 32 + ram.address, bytes: 8 },
    { address: NaN, bytes: 8 },
    { address: ram.address + 0.5, bytes: 8 },
    { address: ram.address, bytes: 0 },
    { address: ram.address, bytes: 2 ** 32 },
  ])('extra RAM of $bytes bytes at $address is a mistake', async (extra) => {
    const { bytes, board } = await loadWithData(target);
    await expect(Program.load(bytes, board, extra)).rejects.toEqual(refusal('usage', 'of RAM must be'));
  });

  test("a program for the other CPU's board is refused", async () => {
    const { bytes } = await loadWithData(target);
    const other = findBoard(TARGETS.find((each) => each !== target).cpu);
    await expect(Program.load(bytes, other)).rejects.toEqual(refusal('elf', 'was not built for'));
  });
});

describe('extra RAM on Arm', () => {
  const loadWithRam = async (extra) => {
    const { bytes, board } = await loadWithData(TARGETS[0]);
    return Program.load(bytes, board, extra);
  };

  test("joins the board's, so that a buffer may straddle the two", async () => {
    const program = await loadWithRam({ address: 0x20008000, bytes: 0x1003 });
    expect(program.enter('f', [new Uint8Array(0x8000)], { stack: 0x20009003 })).toEqual([0x20000018]);
    expect(program.finish().sp).toBe(0x20009000);
  });

  test('may be just below 2^32', async () => {
    const program = await loadWithRam({ address: 0xffffff00, bytes: 0xff });
    expect(program.enter('f', [Uint8Array.of(7)], { buffers: 0xfffffff8, stack: 0xfffffff0 })).toEqual([0xfffffff8]);
    expect(program.finish().sp).toBe(0xfffffff0);
    expect(program.machine.read(0xfffffff8, 1)).toEqual(Uint8Array.of(7));
  });

  test('is not reached by an address that wraps', async () => {
    const program = await loadWithRam({ address: 0, bytes: 0x100 });
    expect(() => program.enter('f', [Uint8Array.of(7)], { buffers: 0xfffffffc })).toThrow('does not fit');
  });

  test.each([
    [{ address: 0xffffff00, bytes: 0x101 }, 'outside the chip'],
    [{ address: 0x60000000, bytes: 64 * 2 ** 20 }, 'limit of 64 MiB'],
  ])('is refused at %o', async (extra, text) => {
    await expect(loadWithRam(extra)).rejects.toEqual(refusal('layout', text));
  });
});

describe('an AVR', () => {
  const WRAPS_TO_FLASH = 2 ** 32 - 0x800000;

  test.each([0x900, WRAPS_TO_FLASH])('takes no extra RAM at %d', async (address) => {
    const { bytes, board } = await loadWithData(TARGETS[1]);
    await expect(Program.load(bytes, board, { address, bytes: 16 })).rejects.toEqual(
      refusal('layout', 'outside the chip'),
    );
  });

  test('keeps its flash out of the reach of data addresses', async () => {
    const { machine } = await loadWithData(TARGETS[1]);
    expect(() => machine.read(WRAPS_TO_FLASH, 1)).toThrow('not all mapped');
  });

  test('refuses a program for a larger chip', async () => {
    const { bytes } = await loadSnippet('ret\n.space 0x8000', { cpu: 'avr', board: 'atmega1284p' });
    await expect(Program.load(bytes, findBoard('avr', 'atmega328p'))).rejects.toEqual(
      refusal('layout', 'outside the chip'),
    );
  });
});
