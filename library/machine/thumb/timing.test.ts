import { describe, expect, test } from 'vitest';
import { COST_REASONS } from '../../../emulator/protocol.ts';
import { boardsOf } from '../boards.ts';
import { enterSnippet } from './run.testing.ts';
import { enterSequence, loadSequences } from './sequences.testing.ts';

const RAM = 0x20010000;
const SLOW_RAM = 0x2001c000;
const REGISTERS = {
  r0: RAM,
  r1: RAM + 0x100,
  r2: 4,
  r3: 0x08000000,
  r6: 0x12345678,
  r7: 0x9abcdef1,
  r8: 1000,
  r9: -3,
  r10: 3,
};
const FILLER = 'add.w r12, r12, r12';
const FILLERS_BEFORE = 4;

const describeTerms = (terms) => terms.map(({ reason, cycles }) => `${reason} ${cycles}`).join(', ');

/**
 * Runs `source` word-aligned, between 32-bit additions. The count is from its first instruction's start to that of the
 * addition after it. The reasons are those of each instruction, with `|` between, and end with that addition's.
 */
async function time(source, registers = {}, board = 'stm32f207') {
  const text = `${`${FILLER}\n`.repeat(FILLERS_BEFORE)}${source}\n${FILLER}\nend:`;
  const program = await enterSnippet(text, { ...REGISTERS, ...registers }, board);
  const { machine } = program;
  if (/^stm32f[24]07/.test(board)) machine.write(RAM, new Uint8Array(Uint32Array.of(RAM).buffer));
  machine.run(FILLERS_BEFORE);
  const start = machine.state().cycles;
  const reasons = [];
  while (machine.state().pc !== program.addressOf('end')) {
    expect(machine.run(1)).toBe('paused');
    reasons.push(describeTerms(machine.state().previous.terms));
  }
  return { cycles: machine.state().cycles - 1 - start, reasons: reasons.join(' | ').replace(/[ |]+$/, '') };
}

// The counts are those of the reference model, for the Cortex-M3.
const SEQUENCES = [
  ['no rule', 'add.w r4, r4, r5; mul.w r4, r4, r5; eor r4, r4, r5, ror #7', 3, ''],
  ['A1', 'mla r4, r5, r6, r4; mls r4, r5, r6, r4', 4, 'multiply-accumulate 1 | multiply-accumulate 1'],
  ['A2', 'umull r4, r5, r6, r7; smlal r4, r5, r6, r7', 12, 'long-multiply 4 | long-multiply 6'],
  ['A2', 'umull r4, r5, r8, r8; smull r4, r5, r8, r9', 8, 'long-multiply 2 | long-multiply 4'],
  ['A3', 'umull r4, r5, r8, r8; mla r4, r6, r7, r5', 4, 'long-multiply 2 | multiply-overlap -1, multiply-accumulate 1'],
  ['A4', 'udiv r4, r6, r8', 9, 'divide 8'],
  ['L1', 'ldr.w r4, [r0]; add.w r5, r5, r4', 3, 'load 1'],
  [
    'L2',
    'ldr.w r4, [r0]; ldr.w r5, [r0, #4]; ldr.w r6, [r0, #8]',
    4,
    'load 1 | behind-access -1, load 1 | behind-access -1, load 1',
  ],
  ['L2, L4', 'ldr.w r4, [r0]; ldr.w r5, [r4]', 4, 'load 1 | load 1'],
  ['L2a', 'ldr.w r4, [r0, #4]; ldr r5, [r0], #8', 4, 'load 1 | load 1'],
  ['L2a', 'ldr r4, [r0], #4; ldr.w r5, [r1]', 3, 'load 1 | behind-access -1, load 1'],
  ['L3', 'ldr.w r4, [r0]; nop.w', 2, 'load 1 | behind-access -1'],
  ['L4', 'add.w r0, r0, #4; ldr.w r4, [r0]', 4, ' | address-wait 1, load 1'],
  [
    'L5',
    'str.w r4, [r0]; str.w r5, [r0, #4]; str r6, [r0], #8',
    3,
    'buffered-store 0 | buffered-store 0 | buffered-store 0',
  ],
  ['L2, L5', 'ldr.w r4, [r0]; str.w r4, [r1]', 2, 'load 1 | behind-access -1, buffered-store 0'],
  ['L5', 'str.w r4, [r0, r2]', 2, 'indexed-store 1'],
  ['L6', 'ldrd r4, r5, [r0]; strd r4, r5, [r1]', 6, 'multiple 2 | multiple 2'],
  ['L6', 'push {r4-r11}; pop {r4-r11}', 18, 'multiple 8 | multiple 8'],
  [
    'L7',
    'ldr.w r4, [r0]; ldr.w r5, [r3]; ldr.w r6, [r0, #4]',
    6,
    'load 1 | behind-access -1, load 1, bus-switch 1 | behind-access -1, load 1, bus-switch 1',
  ],
  ['L8', 'ldr.w r4, [r0, #1]', 4, 'load 1, misaligned 2'],
  ['S1', 'str.w r4, [r0]; ldr.w r5, [r1]', 4, 'buffered-store 0 | load 1, load-after-store 1'],
  ['B1, B2', '0: subs.w r10, r10, #1; bne.w 0b', 8, ' | branch-taken 1 |  | branch-taken 1 |  | branch-not-taken 0'],
  ['B1', 'b.w 1f; nop.n; 1: add.w r4, r4, r5', 4, 'branch-taken 1 | fetch-wait 1'],
  ['B4', 'cmp.n r4, r4; it ne; addne.w r4, r4, r5', 2, ' | folded -1 | skipped 0'],
  ['F2', `mov.n r4, r5; ldr.w r4, [r0]${'; add.w r4, r4, r5'.repeat(3)}`, 7, ' | load 1 |  |  | fetch-wait 1'],
];

test.each(SEQUENCES)('%s: %s takes %i cycles', async (_, source, cycles, reasons) => {
  expect(await time(source)).toEqual({ cycles, reasons });
});

test.each([
  ...SEQUENCES.filter(([rule]) => !/A[1-3]|L2a/.test(rule)),
  ['A1', 'mla r4, r5, r6, r4; mls r4, r5, r6, r4', 2, ''],
  ['A2', 'umull r4, r5, r6, r7; smlal r4, r5, r6, r7', 2, ''],
  ['A2', 'umull r4, r5, r8, r8; smull r4, r5, r8, r9', 2, ''],
  ['no rule', 'smlad r4, r5, r6, r4; uadd16 r4, r4, r5; umaal r4, r5, r6, r7', 3, ''],
  ['A5', 'vmov s0, r4; vmov r5, s0; vmov r4, r5, s0, s1', 4, ' |  | register-pair 1'],
  ['A5', 'vldr s0, [r0]; vldr s1, [r0, #4]; vldr d1, [r0]', 6, 'load 1 | behind-access -1, load 1 | multiple 2'],
  ['A5', 'vldm r0, {s0-s31}', 33, 'multiple 32'],
  ['L2a', 'ldr.w r4, [r0, #4]; ldr r5, [r0], #8', 3, 'load 1 | behind-access -1, load 1'],
  ['L2a', 'ldr r4, [r0], #4; ldr.w r5, [r1]', 3, 'load 1 | behind-access -1, load 1'],
])('%s: %s takes %i cycles on the Cortex-M4', async (_, source, cycles, reasons) => {
  expect(await time(source, {}, 'stm32f407')).toEqual({ cycles, reasons });
});

// The counts are those of Arm's table.
test.each([
  ['no rule', 'muls r4, r5; adds r0, #4; cpsid i', [1, 1, 1]],
  ['T1', 'ldr r4, [r0]; ldrb r5, [r0, r2]; str r4, [r0]; ldr r4, =1', [2, 2, 2, 2]],
  ['T2', 'push {r4-r7, lr}; pop {r3-r7}; stm r0!, {r4}', [6, 6, 2]],
  ['T3', 'b 1f; 1: beq 2f; bne 2f; 2: bl 3f; 3: bx lr', [2, 1, 2, 3, 2]],
  ['T3', 'push {r4, lr}; pop {r4, pc}', [3, 5]],
  ['T4', 'mrs r4, apsr; msr primask, r4; dmb; dsb; isb; sev; wfe', [3, 3, 3, 3, 3, 1, 2]],
])('%s: %s takes %j cycles on the Cortex-M0+', async (_, source, expected) => {
  const { machine } = await enterSnippet(source, REGISTERS, 'rp2040');
  const cycles = expected.map(() => machine.run(1) !== 'fault' && machine.state().previous.cycles);
  expect(cycles).toEqual(expected);
});

test('L2: nothing overlaps a load into lr', async () => {
  expect(await time('ldr.w lr, [r0]; ldr.w r5, [r1]')).toEqual({ cycles: 4, reasons: 'load 1 | load 1' });
});

test('S2: slow RAM delays the first access of a run, and the first one elsewhere after it', async () => {
  const { reasons } = await time('ldr.w r4, [r1]; ldr.w r5, [r1, #4]; ldr.w r6, [r0]', { r1: SLOW_RAM });
  expect(reasons).toBe('load 1, slow-ram 1 | behind-access -1, load 1 | behind-access -1, load 1, slow-ram 1');
});

test('S3: reading flash delays later instructions only where it takes a fetch slot', async () => {
  const source = `ldm r3, {r4-r7}${`; ldr.w r4, [r3]`.repeat(4)}${`; ${FILLER}`.repeat(3)}`;
  expect((await time(source, {}, 'stm32f100')).reasons).toContain('fetch-wait');
  expect((await time(source, {}, 'stm32f207')).reasons).not.toContain('fetch-wait');
});

test('S4: on the SAM3X8E, a read from flash waits after another', async () => {
  const { reasons } = await time('ldr.w r4, [r3]; ldr.w r5, [r3]', { r3: 0x80000 }, 'sam3x8e');
  expect(reasons).toBe('load 1 | behind-access -1, load 1, flash-turn 1');
});

test('a count covers the return, and not the fetch of the first instruction', async () => {
  const program = await enterSnippet(FILLER);
  expect(program.finish().cycles).toBe(1 + 2);
});

describe('in generated sequences', () => {
  function* statesOf(program, sequence) {
    enterSequence(program, sequence);
    for (let state = program.machine.state(); state.pc !== sequence.end; yield state) {
      if (program.machine.run(1) !== 'paused') throw program.faultOf(program.machine.state());
      state = program.machine.state();
    }
  }

  test("each instruction's terms add up to its cycles, and every reason comes up", async () => {
    const reasons = new Set();
    for (const [seed, board] of [...boardsOf('cortex-m3'), boardsOf('cortex-m4')[0]].entries()) {
      const { program, sequences } = await loadSequences(board, seed, 60);
      for (const sequence of sequences) {
        const states = [...statesOf(program, sequence)];
        const sums = states.map(({ previous }) => previous.terms.reduce((sum, term) => sum + term.cycles, 1));
        expect(sums).toEqual(states.map(({ cycles }, step) => cycles - (states[step - 1]?.cycles ?? 0)));
        for (const { reason } of states.flatMap(({ previous }) => previous.terms)) reasons.add(reason);
      }
    }
    // The reasons of the Cortex-M0+ and the AVR come last.
    expect(reasons).toEqual(new Set(COST_REASONS.slice(0, COST_REASONS.indexOf('system'))));
  });

  test('going back to any moment restores its cycles and their reasons', async () => {
    const { program, sequences } = await loadSequences(boardsOf('cortex-m3')[0], 1, 10);
    for (const sequence of sequences) {
      for (const state of [...statesOf(program, sequence)].reverse()) {
        program.machine.seek(state.instructions);
        expect(program.machine.state()).toEqual(state);
      }
    }
  });
});
