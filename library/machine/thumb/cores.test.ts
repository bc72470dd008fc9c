// Where the Cortex-M4 and the Cortex-M0+ differ from the Cortex-M3, and Unicorn cannot be the judge.

import { describe, expect, test } from 'vitest';
import { featuresOf } from '../../../emulator/isa/features.ts';
import { exampleWord } from '../../../emulator/isa/examples.ts';
import { layOut } from '../../../emulator/isa/layout.ts';
import { THUMB } from '../../../emulator/isa/thumb/index.ts';
import { bytesOfWord } from '../../assembler/fixtures.ts';
import { disassemble } from '../../assembler/index.ts';
import { findBoard } from '../boards.ts';
import { Dice } from '../dice.testing.ts';
import { enterSnippet, runSnippet } from './run.testing.ts';

const RAM = 0x20000000;
const M4 = 'stm32f407';
const M0_PLUS = 'rp2040';

describe('misalignment', () => {
  const expectFaults = async (source, board, offsets) => {
    for (const offset of [0, 1, 2, 3]) {
      const r0 = RAM + 0x100 + offset;
      const { fault } = await runSnippet(source, { r0, r1: 0 }, board);
      expect(fault).toEqual(offsets.includes(offset) ? { kind: 'misaligned', detail: r0 } : undefined);
    }
  };

  test.each([
    ...['vldm r0,', 'vldm r0!,', 'vldmdb r0!,', 'vstm r0,', 'vstm r0!,', 'vstmdb r0!,'].flatMap((start) => [
      `${start} {s0-s1}`,
      `${start} {d0}`,
    ]),
    ...['vldr', 'vstr'].flatMap((name) => [`${name} s0, [r0]`, `${name} d0, [r0]`]),
    'ldm r0, {r2, r3}',
    'ldrd r2, r3, [r0]',
  ])('on the Cortex-M4, %s needs a word address', (source) => expectFaults(source, M4, [1, 2, 3]));

  test.each(['ldr r2, [r0]', 'strh r2, [r0]'])('on the Cortex-M4, %s takes any', (source) =>
    expectFaults(source, M4, []),
  );

  test.each([
    ...['ldr r2, [r0]', 'ldr r2, [r0, r1]', 'str r2, [r0]', 'str r2, [r0, r1]'].map((source) => [source, [1, 2, 3]]),
    ...['ldm r0!, {r2, r3}', 'stm r0!, {r2}'].map((source) => [source, [1, 2, 3]]),
    ...['ldrh r2, [r0]', 'ldrsh r2, [r0, r1]', 'strh r2, [r0]', 'strh r2, [r0, r1]'].map((source) => [source, [1, 3]]),
    ...['ldrb r2, [r0]', 'ldrsb r2, [r0, r1]', 'strb r2, [r0]'].map((source) => [source, []]),
  ])('on the Cortex-M0+, %s faults at the offsets %j', (source, offsets) => expectFaults(source, M0_PLUS, offsets));
});

test.each([
  [M0_PLUS, 'apsr_nzcvq', 0xf0000000],
  [M4, 'apsr_nzcvq', 0xf8000000],
  [M4, 'apsr_g', 0x000f0000],
  [M4, 'xpsr_nzcvqg', 0xf80f0000],
])('on the %s, writing %s sets the bits %i', async (board, name, r1) => {
  expect(await runSnippet(`msr ${name}, r0; mrs r1, apsr`, { r0: -1 }, board)).toMatchObject({ r1, fault: undefined });
});

test('the floating-point registers are part of the state, of the past, and of no later call', async () => {
  const program = await enterSnippet('vmov s20, r0; vmov.f32 s0, #1.0; vmsr fpscr, r1', { r0: 3329, r1: -1 }, M4);
  const zeros = Array(32).fill(0);
  expect(program.finish()).toMatchObject({
    floatRegisters: zeros.with(0, 0x3f800000).with(20, 3329),
    fpscr: 0xf7c0009f,
  });
  program.machine.seek(1);
  expect(program.machine.state()).toMatchObject({ floatRegisters: zeros.with(20, 3329), fpscr: 0 });
  program.enter('f');
  expect(program.machine.state().floatRegisters).toEqual(zeros);
});

test('a core without floating-point registers shows none, and lets none be set', async () => {
  const { machine } = await enterSnippet('nop');
  expect(machine.state()).not.toHaveProperty('floatRegisters');
  expect(() => machine.setFloatRegister(0, 1)).toThrow('The Cortex-M3 has no floating-point registers.');
});

test('floating-point arithmetic that an IT block skips is no fault', async () => {
  expect(await runSnippet('it eq; vaddeq.f32 s0, s1, s2', {}, M4)).toMatchObject({ fault: undefined });
});

test.each([
  ['cortex-m0plus', 'missing-instruction'],
  ['cortex-m3', 'missing-instruction'],
  ['cortex-m4', 'float-arithmetic'],
])('every row that the %s cannot run is the fault %s, which shows it as text', async (cpu, kind) => {
  const board = findBoard(cpu);
  const program = await enterSnippet('', {}, board.name);
  const dice = new Dice(1);
  const rows = THUMB.encodings.filter(
    ({ op, needs }) => op === 'float_arithmetic' || !featuresOf(board).includes(needs),
  );
  for (const row of rows) {
    const layout = layOut(row, THUMB);
    const code = Uint8Array.from(bytesOfWord(exampleWord(layout, dice.word), layout.bytes));
    const [{ text }] = disassemble(code, { board: findBoard('cortex-m4'), address: 0 });
    program.machine.enter(RAM, []);
    program.machine.write(RAM, code);
    program.machine.run(1);
    const fault = program.faultOf(program.machine.state());
    expect([fault.kind, fault.message]).toEqual([kind, expect.stringContaining(`\`${text.replace(/ @.*/, '')}\``)]);
  }
  expect(rows.length).toBeGreaterThan(30);
});
