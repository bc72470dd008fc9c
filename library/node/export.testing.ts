// For the suites that take every catalog entry through `export`.

import { bytesToHex } from '@noble/hashes/utils.js';
import { exportKernel, type Exported, type ExportedCall, type Kernel, type Operation } from '../catalog/index.ts';

/** The words that follow `call FILE`. */
export const callWords = ({ symbol, args, buffers, stack }: ExportedCall): string[] => [
  symbol,
  ...args,
  `--buffers=${buffers}`,
  `--stack=${stack}`,
];

/** As `call --json` prints it. */
export const expectedJson = ({ expected }: Exported): object => ({
  ...expected,
  buffers: expected.buffers.map((buffer) => bytesToHex(buffer)),
});

const seeds = new Map<Operation, number>();

/** A signature gets a seed with one rejection. That reaches the code that twenty would, in a tenth of the time. */
export function exportBriefly(kernel: Kernel): Exported {
  const { operation } = kernel.entry;
  let seed = seeds.get(operation) ?? 1;
  if (operation.scheme?.attempts && !seeds.has(operation)) {
    while (kernel.run({ seed }).attempts!.length !== 2) seed++;
    seeds.set(operation, seed);
  }
  return exportKernel(kernel, { seed });
}
