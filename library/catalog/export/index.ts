// A catalog entry as a folder that builds with GNU's tools.

import { bytesToHex } from '@noble/hashes/utils.js';
import licence from '../../../LICENSE?raw';
import type { Argument } from '../../machine/index.ts';
import { checkMadeBy } from '../../misuse.ts';
import type { Kernel } from '../kernel.ts';
import { header } from './header.ts';
import { makefile } from './makefile.ts';

/** What the command `call` needs to repeat the entry's run with seed 1, cycle for cycle. */
export interface ExportedCall {
  readonly symbol: string;
  /** In the forms of the command line. */
  readonly args: readonly string[];
  readonly buffers: number;
  readonly stack: number;
  /** Where the run has another limit than the default. */
  readonly maxCycles?: number;
}

export interface Exported {
  /** By path in the folder. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly call: ExportedCall;
}

export const EXPORTED_ELF = 'kernel.elf';

function wordFor(argument: Argument): string {
  if (argument instanceof Uint8Array)
    return argument.some((byte) => byte !== 0) ? `hex:${bytesToHex(argument)}` : `buf:${argument.length}`;
  // A 24-bit number takes the registers of a 32-bit one.
  return `${argument.value < 0n ? 'i' : 'u'}${argument.bytes === 3 ? 32 : 8 * argument.bytes}:${argument.value}`;
}

function callOf(kernel: Kernel): ExportedCall {
  const { contract, program, board } = kernel;
  const { args, addresses, options } = kernel.enter();
  return {
    symbol: contract.symbol,
    args: args.map((argument, index) => (contract.arguments[index]?.secret ? 'secret:' : '') + wordFor(argument)),
    buffers: addresses[0] ?? program.firstFreeAddress,
    stack: options.stack ?? board.stack ?? board.ram.address + board.ram.bytes,
    ...(options.maxCycles !== undefined && { maxCycles: options.maxCycles }),
  };
}

/** The entry's sources, a C header, a Makefile, and the program as our linker made it. Replacements are left out. */
export function exportKernel(kernel: Kernel): Exported {
  checkMadeBy('The kernel', kernel, 'contract', 'Kernel.load');
  const files = new Map<string, string | Uint8Array>([
    ['Makefile', makefile(kernel)],
    ['kernel.h', header(kernel)],
    [EXPORTED_ELF, kernel.program.bytes],
    ['LICENSE', licence],
    ...kernel.sources,
  ]);
  return { files, call: callOf(kernel) };
}
