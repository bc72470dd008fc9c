import { describe, expect, test } from 'vitest';
import { BOARDS } from '../../../emulator/boards.ts';
import { timeWithReference } from '../../../scripts/oracles/cm-timing.ts';
import { buildC, buildsFor, C_CALLS, C_FILES, enterC } from '../../../scripts/oracles/compiled-c.ts';
import { boardsOf } from '../boards.ts';
import { Program } from '../program/program.ts';
import { loadSnippet } from '../snippet.testing.ts';
import { expectSameCall, follow, ramOf } from '../../../scripts/oracles/same-timing.ts';
import { enterSequence, loadSequences } from './sequences.testing.ts';

const SEQUENCES = 1500;

/** The two ends of each class of factor, and of each sign. */
const FACTORS = [
  0, 1, 0xffff, 0x10000, 0x10001, 0x7fff0000, 0x7fffffff, 0x80000000, 0x80000001, 0xffff0000, 0xffffffff,
];
const DIVISORS = [...FACTORS, 2, 3, 8, 3329, -2, -3, -8, -0x10000].map((value) => value >>> 0);
const DIVIDENDS = [0, ...Array.from({ length: 32 }, (_, bit) => [2 ** bit, -(2 ** bit) >>> 0]).flat()];

async function expectSameSequences(program, sequences) {
  enterSequence(program, sequences[0]);
  const expected = await timeWithReference(program.bytes, program.board, ramOf(program), sequences);
  for (const [index, sequence] of sequences.entries()) {
    enterSequence(program, sequence);
    expect(follow(program, expected[index]).pc).toBe(sequence.end);
  }
}

// The oracle is a process of its own and takes nearly all the time, so several run at once.
describe.concurrent.each(['cortex-m3', 'cortex-m4'])('%s', (cpu) => {
  describe.each(boardsOf(cpu))('cycles equal those of cm_timing.py on the $title', (board) => {
    const isDefault = board === boardsOf(cpu)[0];

    // The boards differ only in their buses, so one build is enough for each of the others.
    const builds = buildsFor(board).filter(
      ({ compiler, level }) => isDefault || (compiler === 'gcc' && level === '-O2'),
    );
    test.each(builds)('C compiled by $compiler with $level', async ({ compiler, level }) => {
      const program = await Program.load(buildC(board, C_FILES, { compiler, flags: [level] }).linked(), board);
      for (const call of C_CALLS) {
        enterC(program, call);
        await expectSameCall(program);
      }
    });

    test('generated sequences', async () => {
      const { program, sequences } = await loadSequences(board, 100 + BOARDS.indexOf(board), SEQUENCES);
      await expectSameSequences(program, sequences);
    });
  });

  test.each([
    ...['umull', 'smull', 'umlal', 'smlal'].map((name) => [`${name} r2, r3, r0, r1`, FACTORS, FACTORS]),
    ...['udiv', 'sdiv'].map((name) => [`${name} r2, r0, r1`, DIVIDENDS, DIVISORS]),
  ])('%s takes as long as in cm_timing.py for each class of operand', async (instruction, lefts, rights) => {
    const program = await loadSnippet(`${instruction}; end: bkpt #0`, { cpu });
    program.enter('f');
    const others = program.machine.state().registers.slice(2);
    const end = program.addressOf('end');
    const sequences = lefts.flatMap((left) => rights.map((right) => ({ registers: [left, right, ...others], end })));
    await expectSameSequences(program, sequences);
  });
});
