// The programs that the emulators race on. Each is a function that takes a number of rounds and returns a checksum,
// linked by GNU's tools into one file that every emulator runs.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cpu } from '../../../emulator/boards.ts';
import { compilerFor, findBoard } from '../../../library/machine/index.ts';
import { COMMAND } from '../measure.ts';

export interface Workload {
  readonly name: string;
  readonly symbol: string;
  /** Makes what is to be compiled or linked, in `folder`. */
  readonly inputs: (cpu: Cpu, folder: string) => string[];
  /** It is left out on the others. */
  readonly cpus?: readonly Cpu[];
}

const PROGRAMS = join(import.meta.dirname, 'programs');

function inC(name: string, symbol: string, path: string): Workload {
  return { name, symbol, inputs: () => [join(PROGRAMS, path)] };
}

function arrayFor(argument: string, index: number): string | undefined {
  const [, form, contents] = /(buf|hex):(\w+)/.exec(argument) ?? [];
  if (!form) return undefined;
  const declarator = form === 'buf' ? `[${contents}]` : `[] = {${contents!.replaceAll(/../g, '0x$&, ')}}`;
  return `static _Alignas(8) uint8_t buffer${index}${declarator};`;
}

/** Calls an exported entry in a loop, with the round's number mixed into the argument that `changing` picks. */
function driverFor(symbol: string, args: readonly string[], changing: number): string {
  const arrays = args.map(arrayFor);
  const values = args.map((argument, index) => (arrays[index] ? `(void*)buffer${index}` : argument.split(':').at(-1)));
  return `#include "kernel.h"
    ${arrays.join('\n')}
    uint32_t entry_rounds(uint32_t rounds) {
      uint32_t sum = 0;
      while (rounds--) {
        buffer${changing}[0] ^= rounds, buffer${changing}[1] ^= rounds >> 8;
        ${symbol}(${values.join(', ')});
        sum = sum * 33 + buffer0[0] + 256UL * buffer0[101];
      }
      return sum;
    }`;
}

function fromCatalog(name: string, ids: Partial<Record<Cpu, string>>, changing = 0): Workload {
  const inputs = (cpu: Cpu, folder: string): string[] => {
    const flags = ['--cpu', cpu, '--out', folder, '--json'];
    const printed = execFileSync(process.execPath, [COMMAND, 'export', ids[cpu]!, ...flags], { encoding: 'utf8' });
    const { symbol, args } = JSON.parse(printed) as { symbol: string; args: string[] };
    execFileSync('make', ['build/libkernel.a'], { cwd: folder });
    writeFileSync(join(folder, 'driver.c'), driverFor(symbol, args, changing));
    return [join(folder, 'driver.c'), join(folder, 'build/libkernel.a')];
  };
  return { name, symbol: 'entry_rounds', inputs, cpus: Object.keys(ids) as Cpu[] };
}

const SHARED_C = '../../../oracles/workload.c';
const SIGNED_MESSAGE = 3;

export const WORKLOADS: readonly Workload[] = [
  inC('keccak-c', 'keccak_rounds', SHARED_C),
  inC('ntt-c', 'ntt_rounds', SHARED_C),
  inC('branchy', 'branchy_rounds', SHARED_C),
  fromCatalog('ntt', {
    'cortex-m3': 'dilithium/ntt/barrett-ct',
    'cortex-m4': 'dilithium/ntt',
    avr: 'dilithium/ntt/barrett-ct',
  }),
  fromCatalog('keccak', {
    'cortex-m3': 'keccak/permute/lazy-3of4',
    'cortex-m4': 'keccak/permute/lazy',
    avr: 'keccak/permute/baseline',
  }),
  fromCatalog(
    'ml-dsa-65',
    { 'cortex-m3': 'ml-dsa-65/sign/hks24', 'cortex-m4': 'ml-dsa-65/sign/haz24', avr: 'ml-dsa-65/sign/hks24' },
    SIGNED_MESSAGE,
  ),
  inC('compress', 'compress_rounds', 'compress.c'),
  inC('routes', 'route_rounds', 'routes.c'),
  inC('calls', 'call_rounds', 'mixed.c'),
  inC('jump-table', 'table_rounds', 'mixed.c'),
  inC('division', 'division_rounds', 'mixed.c'),
];

/** Where QEMU's boards have memory. rp2040js has its own flash. */
function placementFor(cpu: Cpu): string[] {
  if (cpu === 'avr') return [];
  if (cpu === 'cortex-m0plus') return ['-Wl,-Ttext=0x10000000,-Tdata=0x20000000'];
  return [join(PROGRAMS, 'reset.c'), '-Wl,--section-start=.vectors=0,-Ttext=0x400,-Tdata=0x20000000'];
}

/** Returns the ELF file's path. */
export function build({ symbol, inputs }: Workload, cpu: Cpu, folder: string): string {
  const [compiler, ...chip] = compilerFor(findBoard(cpu)).split(' ');
  const elf = join(folder, 'workload.elf');
  const flags = ['-std=gnu11', '-O2', '-ffreestanding', '-nostartfiles', `-Wl,-e,${symbol}`];
  execFileSync(compiler!, [...chip, ...flags, ...placementFor(cpu), ...inputs(cpu, folder), '-o', elf], {
    encoding: 'utf8',
  });
  return elf;
}
