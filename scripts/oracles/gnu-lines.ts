// For the oracle suite: single lines through our assembler and GNU's, side by side.

import { expect } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import type { Encoding, EncodingTable } from '../../emulator/isa/encoding.ts';
import { featuresOf } from '../../emulator/isa/features.ts';
import { assembleWithGnu, bytesOf, linkWithGnu } from './gnu.ts';
import { readElf } from '../../library/elf/index.ts';
import { ATMEGA, codeOf, errorOf, halfwordsOf } from '../../library/assembler/fixtures.ts';

/** What an assembler made of one line. `code` is undefined if it refused. */
interface Outcome {
  readonly code: string | undefined;
  readonly message: string;
}

const LINES_PER_CASE = 4;

export const rowsOf = (board: Board, { encodings }: EncodingTable): Encoding[] =>
  encodings.filter(({ needs }) => featuresOf(board).includes(needs));

function withoutComments(line: string): string {
  return line.replace(/ [@;] 0x\w+/g, '');
}

/** Each line between two labels. The `nop`s use up an IT block that a refused instruction has left open. */
function batch(board: Board, lines: readonly string[]): string {
  const [preamble, nops] = board !== ATMEGA ? ['.syntax unified; .thumb', 'nop; nop'] : ['', ''];
  const cases = lines.flatMap((line, index) => [
    '.balign 4',
    `from${index}:`,
    withoutComments(line),
    `to${index}: ${nops}`,
  ]);
  return [preamble, ...cases, ''].join('\n');
}

function labelsOf(file: Uint8Array): Map<string, number> {
  return new Map(readElf(file, 'gnu').symbols.map(({ name, address }) => [name, address]));
}

/** Assembles all the lines in one file, leaving out those that GNU refuses until it takes the rest. */
export function gnuOutcomes(board: Board, lines: readonly string[], messages = lines.map(() => '')): Outcome[] {
  const isRefused = (index: number) => messages[index]!.includes('Error');
  const text = batch(
    board,
    lines.map((line, index) => (isRefused(index) ? '' : line)),
  );
  const object = assembleWithGnu(board, { text });
  // The AVR's assembler leaves every branch to the linker.
  const result = object.ok && board === ATMEGA ? linkWithGnu(board, [object.bytes]) : object;
  const updated = [...messages];
  for (const [, line, message] of object.messages.matchAll(/^input\.s:(\d+): (.*)$/gm)) {
    updated[Math.floor((Number(line) - 2) / LINES_PER_CASE)] += message!;
  }

  for (const [, offset] of result.messages.matchAll(/^\(\.text\+(\w+)\)/gm)) {
    const addresses = labelsOf(bytesOf(object));
    updated[lines.findIndex((_, index) => addresses.get(`to${index}`)! > Number(offset))] += 'Error from ld';
  }
  if (updated.some((message, index) => message.includes('Error') && !isRefused(index)))
    return gnuOutcomes(board, lines, updated);

  const addresses = labelsOf(bytesOf(result));
  const { bytes } = readElf(bytesOf(result), 'gnu').sections.find(({ name }) => name === '.text')!;
  return updated.map((message, index) => {
    const code = bytes.subarray(addresses.get(`from${index}`), addresses.get(`to${index}`));
    return { code: isRefused(index) ? undefined : halfwordsOf(code), message };
  });
}

function ourOutcome(board: Board, line: string): Outcome {
  const source = withoutComments(line);
  const message = errorOf(source, board);
  return { code: message ? undefined : halfwordsOf(codeOf(source, board)), message: message ?? '' };
}

export interface Case {
  readonly line: string;
  readonly ours: Outcome;
  readonly theirs: Outcome;
  /** The halfwords that the line was disassembled from. */
  readonly original?: string;
}

export function compare(board: Board, lines: readonly string[]): Case[] {
  const theirs = gnuOutcomes(board, lines);
  return lines.map((line, index) => ({ line, ours: ourOutcome(board, line), theirs: theirs[index]! }));
}

type Excuses = Readonly<Record<string, (each: Case) => boolean>>;

/** Every case must have an excuse, and every excuse a case. */
export function expectExcused(cases: readonly Case[], excuses: Excuses): void {
  const unexplained = cases.filter((each) => !Object.values(excuses).some((applies) => applies(each)));
  const shown = unexplained.map(
    ({ line, ours, theirs, original = '' }) =>
      `${line} | ${original} | ours ${ours.code ?? ours.message} | GNU ${theirs.code ?? ''} ${theirs.message}`,
  );
  expect(shown.slice(0, 20)).toEqual([]);
  expect(Object.keys(excuses).filter((reason) => !cases.some(excuses[reason]!))).toEqual([]);
}

export const matching =
  (pattern: RegExp) =>
  ({ line }: Case): boolean =>
    pattern.test(line);
