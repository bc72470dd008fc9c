// A catalog entry as a folder that builds with GNU's tools.

import { bytesToHex } from '@noble/hashes/utils.js';
import licence from '../../../LICENSE?raw';
import { DEFAULT_MAX_CYCLES, resultOf, type Argument, type CallResult } from '../../machine/index.ts';
import { checkMadeBy } from '../../misuse.ts';
import type { Kernel, RunOptions } from '../kernel.ts';
import { header } from './header.ts';
import { makefile } from './makefile.ts';

/** What the command `call` needs to repeat the entry's run, cycle for cycle. */
export interface ExportedCall {
  readonly symbol: string;
  /** In the forms of the command line. Those of a run beyond the default limit of cycles end with `--max-cycles`. */
  readonly args: readonly string[];
  readonly buffers: number;
  readonly stack: number;
}

export interface Exported {
  /** By path in the folder. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly call: ExportedCall;
  /** What that call gives. Its buffers are bytes. */
  readonly expected: Omit<CallResult<Uint8Array[]>, 'request'>;
}

export const EXPORTED_ELF = 'kernel.elf';

function wordFor(argument: Argument): string {
  if (argument instanceof Uint8Array)
    return argument.some((byte) => byte !== 0) ? `hex:${bytesToHex(argument)}` : `buf:${argument.length}`;
  // A 24-bit number takes the registers of a 32-bit one.
  return `${argument.value < 0n ? 'i' : 'u'}${argument.bytes === 3 ? 32 : 8 * argument.bytes}:${argument.value}`;
}

function runOf(kernel: Kernel, runOptions?: RunOptions): Omit<Exported, 'files'> {
  const { contract, program, board } = kernel;
  const { args, addresses, options } = kernel.enter(runOptions);
  const { cycles, instructions, stackBytes, registers } = program.finish();
  const buffers = args
    .filter((argument) => argument instanceof Uint8Array)
    .map(({ length }, index) => program.machine.read(addresses[index]!, length));
  const result = resultOf(registers, board.cpu);
  const words = args.map((argument, index) => (contract.arguments[index]?.secret ? 'secret:' : '') + wordFor(argument));
  return {
    call: {
      symbol: contract.symbol,
      args: cycles < DEFAULT_MAX_CYCLES ? words : [...words, `--max-cycles=${options.maxCycles}`],
      buffers: addresses[0] ?? program.firstFreeAddress,
      stack: options.stack ?? board.stack ?? board.ram.address + board.ram.bytes,
    },
    expected: { cpu: board.cpu, board: board.name, cycles, instructions, stackBytes, result, buffers },
  };
}

/** The entry's sources, a C header, a Makefile, the program as our linker made it, and one run of that. */
export function exportKernel(kernel: Kernel, options?: RunOptions): Exported {
  checkMadeBy('The kernel', kernel, 'contract', 'Kernel.load');
  const files = new Map<string, string | Uint8Array>([
    ['Makefile', makefile(kernel)],
    ['kernel.h', header(kernel)],
    [EXPORTED_ELF, kernel.program.bytes],
    ['LICENSE', licence],
    ...kernel.sources,
  ]);
  return { files, ...runOf(kernel, options) };
}
