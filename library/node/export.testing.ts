// For the suites that take every catalog entry through `export`.

import { bytesToHex } from '@noble/hashes/utils.js';
import type { ExportedCall, Kernel } from '../catalog/index.ts';
import type { CallResult } from '../machine/index.ts';

/** The words that follow `call FILE`. */
export function callWords({ symbol, args, buffers, stack, maxCycles }: ExportedCall): string[] {
  const limit = maxCycles === undefined ? [] : [`--max-cycles=${maxCycles}`];
  return [symbol, ...args, `--buffers=${buffers}`, `--stack=${stack}`, ...limit];
}

type CallJson = Omit<CallResult, 'buffers' | 'request'> & { readonly buffers: readonly string[] };

/** The entry's own run with seed 1, in the form that `call --json` prints. */
export function runAsCall(kernel: Kernel): CallJson {
  const { program, board } = kernel;
  const { args, addresses } = kernel.enter();
  const { cycles, instructions, stackBytes, registers } = program.finish();
  const buffers = args
    .filter((argument) => argument instanceof Uint8Array)
    .map(({ length }, index) => bytesToHex(program.machine.read(addresses[index]!, length)));
  const result = board.cpu === 'avr' ? Buffer.from(registers.slice(22, 26)).readUint32LE() : registers[0]!;
  return { cpu: board.cpu, board: board.name, cycles, instructions, stackBytes, result, buffers };
}
