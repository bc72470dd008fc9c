// For the suites that take every catalog entry through `export`.

import { bytesToHex } from '@noble/hashes/utils.js';
import { exportKernel, type Exported, type ExportedCall, type Kernel } from '../catalog/index.ts';
import { briefSeedOf } from '../catalog/samples.testing.ts';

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

export const exportBriefly = (kernel: Kernel): Exported => exportKernel(kernel, { seed: briefSeedOf(kernel) });
