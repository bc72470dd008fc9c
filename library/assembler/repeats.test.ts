// Source must mean the same with memos and without, whatever changes between two lines of one text.

import { expect, test, vi } from 'vitest';
import { ATMEGA, Dice, M3, programOf } from './fixtures.ts';
import { readAnnotations } from './index.ts';
import { Memos } from './text/memo.ts';

const ROUNDS = 30;

const COMMON_PARTS = [
  ...['.set N, 1', '.set N, 2', '.set N, N + 1', '.set N, LATE', '.set M, N', '.set M, 3', 'M = N * 2'],
  ...['.byte N, M, LATE - N, 12 / N', '.word 1b, 1f', '1:', '.if N == 1\nnop\n.endif', 'put N', 'put M, b=2'],
  '.purgem put\n.macro put a, b=1\n.byte \\a + \\b, 0\n.endm',
  '.purgem put\n.macro put b, a=5\n.byte \\a, \\b\n.endm',
  'count',
  '.irp x, N, M\n.hword \\x\n.endr',
];

const PRELUDE = 'N = 1\nM = 2\n.macro put a, b\n.endm\n.macro count\n.hword \\@\n.endm\n.global f\nf:\n1: nop';

const CASES = [
  {
    board: M3,
    start: '.syntax unified\nacc .req r1',
    parts: [
      ...['.unreq acc\nacc .req r2', '.unreq acc\nacc .req r3', 'add acc, r0', 'mov acc, #N', 'adds r0, #M + N'],
      ...['.syntax divided\nmov acc, #N\n.syntax unified', 'it al\nmov acc, #N', 'ldr r0, =N', 'b 1b', 'b 1f'],
      ...['@: let v: i32 = acc + N within 0 .. M\nnop', '@: let v: i32 = acc\nnop'],
    ],
  },
  {
    board: ATMEGA,
    start: '',
    parts: [
      'ldi r16, N',
      'ldi r16, lo8(M + N)',
      'ldi r16, lo8(1b)',
      'rjmp 1b',
      'rjmp 1f',
      ';: let v: u8 = r2 + N\nnop',
    ],
  },
];

function meaningOf(source, board) {
  try {
    const elf = programOf(source, board);
    const annotations = readAnnotations(elf).map(({ address, statement }) => ({ address, statement }));
    return { code: elf.segments.map(({ bytes }) => bytes.join()), annotations };
  } catch (error) {
    return error.message;
  }
}

function withoutMemos(work) {
  const spy = vi.spyOn(Memos.prototype, 'of').mockReturnValue(undefined);
  const result = work();
  spy.mockRestore();
  return result;
}

test.each(CASES)('a line that comes again follows what has changed, on the $board.title', ({ board, start, parts }) => {
  const dice = new Dice(1);
  // Only the lines of a body have memos.
  const part = () => `.rept 1\n${dice.pick(dice.oneIn(2) ? parts : COMMON_PARTS)}\n.endr`;
  const sources = Array.from({ length: ROUNDS }, () =>
    [start, PRELUDE, ...Array.from({ length: 30 }, part), '1: nop\nLATE = 7'].join('\n'),
  );
  const meanings = () => sources.map((source) => meaningOf(source, board));
  const expected = withoutMemos(meanings);
  expect(meanings()).toEqual(expected);
  expect(expected.filter(({ code }) => code).length).toBeGreaterThan(ROUNDS / 3);
});
