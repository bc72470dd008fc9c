// C, built as people build it: by GCC or Clang for a board, and by the host's compiler for the right answers.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../emulator/boards.ts';
import type { IntegerType } from '../../library/machine/program/arguments.ts';
import { compilerFor, integer, type Program } from '../../library/machine/index.ts';
import { inTemporaryFolder } from './gnu.ts';

export const COMPILERS = ['gcc', 'clang'] as const;
const LEVELS = ['-O0', '-Os', '-O2', '-O3'];
export const C_FILES = ['workload.c', 'idioms.c'].map((name) => join(import.meta.dirname, name));

/**
 * Every compiler at every level, but for two faults of Clang 21 on the AVR. At -O0 it runs out of registers, and on the
 * ATmega2560 it looks for stack arguments as if a return address had two bytes.
 */
export function buildsFor({ cpu, name }: Board): { compiler: (typeof COMPILERS)[number]; level: string }[] {
  const all = COMPILERS.flatMap((compiler) => LEVELS.map((level) => ({ compiler, level })));
  return all.filter(
    ({ compiler, level }) => compiler === 'gcc' || cpu !== 'avr' || (level !== '-O0' && name !== 'atmega2560'),
  );
}

export interface CCall {
  readonly symbol: string;
  readonly args: readonly (readonly [IntegerType, number | bigint])[];
  readonly returns: IntegerType;
}

export const C_CALLS: readonly CCall[] = [
  { symbol: 'keccak_rounds', args: [['u32', 3]], returns: 'u32' },
  { symbol: 'ntt_rounds', args: [['u32', 1]], returns: 'u32' },
  { symbol: 'branchy_rounds', args: [['u32', 1]], returns: 'u32' },
  { symbol: 'jump_table', args: [['u32', 0xdeadbeef]], returns: 'u32' },
  {
    symbol: 'divide',
    args: [
      ['i32', -2023456789],
      ['i32', 3329],
    ],
    returns: 'u32',
  },
  {
    symbol: 'divide',
    args: [
      ['i32', 8380416],
      ['i32', -7],
    ],
    returns: 'u32',
  },
  {
    symbol: 'wide',
    args: [
      ['u64', 0xfedcba9876543210n],
      ['i64', -0x123456789n],
      ['u8', 37],
    ],
    returns: 'u64',
  },
  {
    symbol: 'wide',
    args: [
      ['u64', 5],
      ['i64', 3],
      ['u8', 0],
    ],
    returns: 'u64',
  },
  {
    symbol: 'many',
    args: [
      ['i8', -2],
      ['u64', 2n ** 63n + 3n],
      ['u16', 65000],
      ['i32', -5],
      ['i64', -(7n ** 20n)],
      ['u8', 200],
      ['i16', -11],
      ['u64', 13n ** 17n],
      ['u32', 4e9],
    ],
    returns: 'i64',
  },
  { symbol: 'data', args: [['u8', 3]], returns: 'u32' },
];

/** Stops `program` at the first instruction of one of `C_CALLS`. */
export function enterC(program: Program, { symbol, args }: CCall): void {
  program.enter(
    symbol,
    args.map(([type, value]) => integer(type, value)),
  );
}

function run(folder: string, [tool, ...args]: readonly string[]): string {
  return execFileSync(tool!, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** What each of `C_CALLS` returns on the host, in decimal. Each runs in a new process, so it meets fresh data. */
export function hostResults(): string[] {
  const cases = C_CALLS.map(({ symbol, args, returns }, index) => {
    const values = args.map(([, value]) => `${BigInt.asUintN(64, BigInt(value))}ull`).join(', ');
    return `case ${index}: printf("%ll${returns.startsWith('i') ? 'd' : 'u'}", (long long)${symbol}(${values})); break;`;
  });
  const includes = [...C_FILES.map((path) => `"${path}"`), '<stdio.h>', '<stdlib.h>'].map((name) => `#include ${name}`);
  const main = `int main(int count, char** words) { switch (atoi(words[1])) { ${cases.join('\n')} } }`;
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, 'main.c'), [...includes, main].join('\n'));
    run(folder, ['cc', '-w', 'main.c', '-o', 'host']);
    return C_CALLS.map((_, index) => run(folder, ['./host', String(index)]));
  });
}

export interface Build {
  readonly compiler?: (typeof COMPILERS)[number];
  readonly flags?: readonly string[];
  readonly linkFlags?: readonly string[];
}

export interface Built {
  readonly objects: readonly Uint8Array[];
  /** One object that also holds the helpers that the others call. */
  withHelpers(): Uint8Array;
  /** Linked by GNU ld, or for Clang's Arm code by lld. */
  linked(): Uint8Array;
}

/** `sources` are paths, or C text by file name. */
export function buildC(
  board: Board,
  sources: readonly string[] | Readonly<Record<string, string>>,
  build: Build = {},
): Built {
  const { compiler = 'gcc', flags = [], linkFlags = [] } = build;
  const isAvr = board.cpu === 'avr';
  const gcc = compilerFor(board).split(' ');
  const clang = ['clang', `--target=${isAvr ? 'avr' : 'arm-none-eabi'}`, ...gcc.slice(1), '-ffreestanding'];
  const texts = Array.isArray(sources) ? {} : (sources as Record<string, string>);
  const paths: readonly string[] = Array.isArray(sources) ? sources : Object.keys(texts);
  const objects = paths.map((path) => output(texts, [...(compiler === 'gcc' ? gcc : clang), ...flags, '-c', path]));
  const files = Object.fromEntries(objects.map((bytes, index) => [`${index}.o`, bytes]));
  const names = Object.keys(files);
  const placement = isAvr
    ? []
    : ['-e0', `-Ttext=${board.flash.address.toString(16)}`, `-Tdata=${board.ram.address.toString(16)}`];
  const linkerFlags = [...placement, ...linkFlags];
  const libraries = (): string[] =>
    ['libc.a', 'libgcc.a'].map((name) => run('.', [...gcc, `-print-file-name=${name}`]).trim());
  return {
    objects,
    withHelpers: () => output(files, [...gcc, '-r', '-nostdlib', ...names, '-lc', '-lgcc']),
    linked: () =>
      compiler === 'clang' && !isAvr
        ? output(files, ['ld.lld', '--image-base=0', ...linkerFlags, ...names, ...libraries()])
        : output(files, [...gcc, '-nostartfiles', ...linkerFlags.map((flag) => `-Wl,${flag}`), ...names]),
  };
}

/** The file that a command writes, in a folder that holds `files`. */
export function output(files: Readonly<Record<string, string | Uint8Array>>, command: readonly string[]): Uint8Array {
  return inTemporaryFolder((folder) => {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    run(folder, [...command, '-o', 'output']);
    return new Uint8Array(readFileSync(join(folder, 'output')));
  });
}
