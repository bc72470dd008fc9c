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

/** The first seed whose signature takes a wanted number of attempts, which is the same in every variant. */
export function seedWith(signer: Kernel, isWanted: (attempts: number) => boolean): number {
  let seed = 1;
  while (!isWanted(signer.run({ seed }).attempts!.length)) seed++;
  return seed;
}

const seeds = new Map<Operation, number>();

/** A signature gets a seed with one rejection. That reaches the code that twenty would, in a tenth of the time. */
export function exportBriefly(kernel: Kernel): Exported {
  const { operation } = kernel.entry;
  if (operation.scheme?.attempts && !seeds.has(operation))
    seeds.set(
      operation,
      seedWith(kernel, (attempts) => attempts === 2),
    );
  return exportKernel(kernel, { seed: seeds.get(operation) });
}
