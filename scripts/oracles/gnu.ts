// GNU's compilers, assemblers and linkers, as oracles. Each call works in a temporary folder of its own.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { AVR_DATA_SPACE, CPUS, type Board, type Cpu } from '../../emulator/boards.ts';

/** The file that a tool wrote, or its refusal. `messages` may hold warnings even when all went well. */
export type GnuResult =
  | { readonly ok: true; readonly bytes: Uint8Array; readonly messages: string }
  | { readonly ok: false; readonly messages: string };

/** A file, or its text. The extension (`s` by default) decides the language: `S` is preprocessed, and `c` is C. */
export type GnuSource = { readonly path: string } | { readonly text: string; readonly extension?: 's' | 'S' | 'c' };

export interface GnuOptions {
  /** Searched by both `.include` and `#include`. */
  readonly includeFolders?: readonly string[];
  /** More arguments for gcc. */
  readonly flags?: readonly string[];
}

const TOOL_PREFIX = { thumb: 'arm-none-eabi-', avr: 'avr-' };
const FPU_FLAGS = ['-mfloat-abi=hard', '-mfpu=fpv4-sp-d16'];
const OUTPUT = 'output';

/** Builds one `.o` file. The bare `avr` CPU means the ATmega2560, which has every megaAVR instruction. */
export function assembleWithGnu(target: Cpu | Board, source: GnuSource, options: GnuOptions = {}): GnuResult {
  const [cpu, avrChip] = typeof target === 'string' ? [target, 'atmega2560'] : [target.cpu, target.name];
  const machine =
    cpu === 'avr' ? [`-mmcu=${avrChip}`] : [`-mcpu=${cpu}`, '-mthumb', ...(cpu === 'cortex-m4' ? FPU_FLAGS : [])];
  const includes = (options.includeFolders ?? []).flatMap((path) => [`-I${resolve(path)}`, `-Wa,-I${resolve(path)}`]);
  return inTemporaryFolder((folder) => {
    const input = 'path' in source ? resolve(source.path) : `input.${source.extension ?? 's'}`;
    if ('text' in source) writeFileSync(join(folder, input), source.text);
    return build(folder, cpu, 'gcc', [...machine, ...includes, ...(options.flags ?? []), '-c', input]);
  });
}

/**
 * Links by the placement rules of our `link`. GNU ld still differs in that it merges equal strings (compile with
 * `-fno-merge-constants`), orders a file's COMMON symbols by hash, gives far Arm branches a veneer, and keeps the
 * unwinding tables (`.ARM.exidx`) of the code that `roots` reach.
 */
export function linkWithGnu(board: Board, objects: readonly Uint8Array[], roots?: readonly string[]): GnuResult {
  const machine = board.cpu === 'avr' ? ['-mavr6', '--no-stubs', '--no-warn-mismatch'] : ['--no-merge-exidx-entries'];
  const collection = roots ? ['--gc-sections', ...roots.map((root) => `--undefined=${root}`)] : [];
  return inTemporaryFolder((folder) => {
    const files = objects.map((_, index) => `input${index}.o`);
    files.forEach((file, index) => writeFileSync(join(folder, file), objects[index]!));
    const sections = files.flatMap((file) => listSections(folder, board.cpu, file));
    writeFileSync(join(folder, 'board.ld'), linkerScript(board, sections));
    return build(folder, board.cpu, 'ld', [...machine, ...collection, '--nmagic', '-T', 'board.ld', ...files]);
  });
}

/** What one of the binutils prints about a file, and any complaints. */
export function inspectWithGnu(
  cpu: Cpu,
  tool: 'readelf' | 'objdump' | 'nm',
  flags: readonly string[],
  file: Uint8Array,
): { output: string; messages: string } {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, 'input'), file);
    const { output, messages } = run(folder, cpu, tool, [...flags, 'input']);
    return { output, messages };
  });
}

/** The file from a step that has to succeed. */
export function bytesOf(result: GnuResult): Uint8Array {
  if (!result.ok) throw new Error(`GNU's tools failed:\n${result.messages}`);
  return result.bytes;
}

interface InputSection {
  /** How a linker script names it. */
  readonly pattern: string;
  readonly role: 'progmem' | 'code' | 'constants' | 'data' | 'zeroed';
}

/** A script cannot select sections by kind, so we ask objdump for the kinds and name each section. */
function listSections(folder: string, cpu: Cpu, file: string): InputSection[] {
  const { output } = run(folder, cpu, 'objdump', ['--section-headers', '--wide', file]);
  const rows = [...output.matchAll(/^ *\d+ (\S+) .* 2\*\*\d+ +(.*)$/gm)];
  const sections = rows.flatMap(([, name, flags]) => {
    const role = cpu === 'avr' && name!.startsWith('.progmem') ? 'progmem' : roleOf(flags!);
    return role ? [{ pattern: `${file}("${name}")`, role } as const] : [];
  });
  return [...sections, { pattern: `${file}(COMMON)`, role: 'zeroed' }];
}

function roleOf(flags: string): InputSection['role'] | undefined {
  if (!flags.includes('ALLOC')) return undefined;
  if (!flags.includes('CONTENTS')) return 'zeroed';
  if (flags.includes('CODE')) return 'code';
  return flags.includes('READONLY') ? 'constants' : 'data';
}

function linkerScript(board: Board, sections: readonly InputSection[]): string {
  const all = (role: InputSection['role'], before = ''): string =>
    sections.flatMap((section) => (section.role === role ? [before + section.pattern] : [])).join('\n');
  const isAvr = board.cpu === 'avr';
  return `
    SECTIONS {
      . = ${board.flash.address};
      .text : { ${all('progmem')} ${all('code', '. = ALIGN(2); ')} }
      .rodata : { ${isAvr ? '' : all('constants')} }
      __data_load_start = ALIGN(${isAvr ? 1 : 4});
      . = ${board.ram.address + (isAvr ? AVR_DATA_SPACE : 0)};
      .data : AT(__data_load_start) { __data_start = .; ${all('data')} ${isAvr ? all('constants') : ''} __data_end = .; }
      .bss : AT(ADDR(.bss)) { __bss_start = .; ${all('zeroed')} __bss_end = .; }
    }`;
}

function build(folder: string, cpu: Cpu, tool: string, flags: readonly string[]): GnuResult {
  const { ok, messages } = run(folder, cpu, tool, [...flags, '-o', OUTPUT]);
  return ok ? { ok, messages, bytes: new Uint8Array(readFileSync(join(folder, OUTPUT))) } : { ok, messages };
}

function run(folder: string, cpu: Cpu, tool: string, flags: readonly string[]) {
  const { error, status, stdout, stderr } = spawnSync(TOOL_PREFIX[CPUS[cpu].instructionSet] + tool, flags, {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C' },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // A missing tool must not pass for a refusal.
  if (error) throw error;
  return { ok: status === 0, output: stdout, messages: stderr };
}

export function inTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'twiddle-gnu-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
