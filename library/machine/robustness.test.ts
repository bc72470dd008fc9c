// Whatever the host is given, it ends in a result or in an error that a user can act on.

import { describe, expect, test } from 'vitest';
import { BOARDS } from '../../emulator/boards.ts';
import { STOPS } from '../../emulator/protocol.ts';
import { TwiddleError } from '../errors.ts';
import { compileEngine, createEngine } from './engine.ts';
import { Machine } from './machine.ts';
import { loadRawCode, randomBytes } from './raw-code.testing.ts';
import { loadSnippet } from './snippet.testing.ts';
import { Dice } from './dice.testing.ts';

const MAX_CYCLES = 2000;
const SOURCES = {
  'cortex-m3': 'ldr r0, =number\nldr r0, [r0]\nbx lr\n.data\nnumber: .word 7\n.section .bss\n.space 8',
  avr: 'lds r24, number\nret\n.data\nnumber: .byte 7\n.section .bss\n.space 8',
};

test('the module has no imports', async () => {
  expect(WebAssembly.Module.imports(await compileEngine())).toEqual([]);
});

test.each(BOARDS)('random bytes as code return or fault on the $title', async (board) => {
  const dice = new Dice(board.ram.bytes);
  const program = await loadRawCode(randomBytes(0x8000, dice), board);
  const { machine } = program;
  const kinds = new Set();
  for (let trial = 0; trial < 400; trial++) {
    machine.enter(board.flash.address + dice.below(0x8000), [], { maxCycles: MAX_CYCLES });
    // Registers that point into RAM keep the code alive for longer.
    const pointer = () => (board.ram.address + dice.below(board.ram.bytes)) >> (board.cpu === 'avr' ? 8 : 0);
    for (let number = 0; number < (board.cpu === 'avr' ? 32 : 13); number++) machine.setRegister(number, pointer());
    const stop = machine.finish();
    const state = machine.state();
    expect(state.cycles).toBeLessThanOrEqual(MAX_CYCLES);
    expect(program.faultOf(state) === undefined).toBe(stop === 'returned');
    kinds.add(state.fault?.kind);

    machine.seek(dice.below(state.instructions));
    machine.finish();
    expect(machine.state()).toEqual(state);
  }
  expect(kinds.size).toBeGreaterThan(3);
});

describe.each(Object.keys(SOURCES))('on the %s', (cpu) => {
  /** `Machine` is given the file directly, since `Program` would refuse much of the damage before it got there. */
  async function outcomeOf(bytes, board) {
    try {
      const machine = await Machine.load(bytes, board);
      machine.enter(machine.symbol('f') ?? board.flash.address, [Uint8Array.of(1)], { maxCycles: MAX_CYCLES });
      return machine.finish();
    } catch (error) {
      if (error instanceof TwiddleError) return error.kind;
      throw error;
    }
  }

  test('a corrupted ELF file is refused or runs', async () => {
    const { bytes, board } = await loadSnippet(SOURCES[cpu], { cpu });
    const dice = new Dice(1);
    const outcomes = new Set();
    for (let offset = 0; offset + 4 <= bytes.length; offset += 4) {
      for (const word of [0, 0xffffffff, dice.operand()]) {
        const corrupted = Buffer.from(bytes);
        corrupted.writeUInt32LE(word, offset);
        outcomes.add(await outcomeOf(corrupted, board));
      }
    }
    expect(outcomes).toEqual(new Set(['returned', 'fault', 'elf', 'layout']));
  });

  test('a truncated ELF file is refused', async () => {
    const { bytes, board } = await loadSnippet(SOURCES[cpu], { cpu });
    for (const length of [0, 3, 51, 52, 100, bytes.length - 1]) {
      expect(await outcomeOf(bytes.subarray(0, length), board)).toBe('elf');
    }
  });

  test.each([
    ['run', (machine) => machine.run()],
    ['seek', (machine) => machine.seek(1)],
    ['record', (machine) => machine.record(new Uint32Array(), true)],
    ['write', (machine) => machine.write(machine.board.ram.address, Uint8Array.of(1))],
    ['setRegister', (machine) => machine.setRegister(0, 1)],
  ])('%s needs a call to have been entered', async (_, use) => {
    const { machine } = await loadSnippet(SOURCES[cpu], { cpu });
    expect(() => use(machine)).toThrow('No call is in progress');
  });

  test('numbers that WebAssembly would wrap or round are refused', async () => {
    const program = await loadSnippet(SOURCES[cpu], { cpu });
    const { machine, board } = program;
    const wrapped = 2 ** 32 + board.ram.address;
    const misuses = [
      () => machine.run(-1),
      () => machine.run(0.5),
      () => machine.seek(NaN),
      () => machine.read(wrapped, 1),
      () => machine.read(board.ram.address, -1),
      () => machine.write(wrapped, Uint8Array.of(1)),
      () => machine.setRegister(cpu === 'avr' ? 32 : 15, 0),
      () => machine.enter(2 ** 32, []),
      () => program.enter('f', [{ value: 0n, bytes: 16 }]),
      () => program.enter('f', [], { stack: wrapped }),
      () => program.enter('f', [], { buffers: 0 }),
      () => program.enter('f', [], { maxCycles: 0 }),
    ];
    for (const misuse of misuses) {
      program.enter('f');
      expect(misuse, String(misuse)).toThrow('whole number');
    }
  });

  test('the host reads only what is mapped, and writes only RAM', async () => {
    const program = await loadSnippet(SOURCES[cpu], { cpu });
    const { machine, board } = program;
    const lastByte = board.ram.address + board.ram.bytes - 1;
    program.enter('f');
    expect(() => machine.read(lastByte, 2)).toThrow('not all mapped');
    expect(() => machine.read(lastByte, 0xffffffff)).toThrow('not all mapped');
    expect(() => machine.write(lastByte, new Uint8Array(2))).toThrow('not all in RAM');
    expect(() => machine.write(board.flash.address, new Uint8Array(2))).toThrow('not all in RAM');
  });

  test('a host of the bare ABI that skips `twiddle_enter` runs nothing', async () => {
    const { bytes, board } = await loadSnippet(SOURCES[cpu], { cpu });
    const engine = await createEngine();
    const input = engine.twiddle_input(bytes.length);
    new Uint8Array(engine.memory.buffer).set(bytes, input);
    engine.twiddle_load(BOARDS.indexOf(board), 0, 0);
    engine.twiddle_enter(board.flash.address, 100n);
    engine.twiddle_begin_call(0, 0);
    expect([STOPS[engine.twiddle_run(100n)], STOPS[engine.twiddle_seek(100n)]]).toEqual(['fault', 'fault']);
  });
});
