// Which entries the suites that loop over the catalog take. A whole scheme runs for millions of cycles.

import { CATALOG, type Entry } from './entries.ts';
import type { Kernel } from './kernel.ts';
import type { Operation } from './operation.ts';

export const KERNELS: readonly Entry[] = CATALOG.filter(({ operation }) => !operation.scheme);

/** On each CPU, the default variant of each scheme's key generation at its lowest level. */
export const SCHEME_SAMPLES: readonly Entry[] = CATALOG.filter(
  (entry) =>
    /^(ml-dsa-44|ml-kem-512|lightsaber)\/keygen$/.test(entry.operation.id) &&
    entry.variant === entry.operation.variants.find(({ cpu }) => cpu === entry.cpu),
);

/** The first seed whose signature takes a wanted number of attempts, which is the same in every variant. */
export function seedWith(signer: Kernel, isWanted: (attempts: number) => boolean): number {
  let seed = 1;
  while (!isWanted(signer.run({ seed }).attempts!.length)) seed++;
  return seed;
}

const seeds = new Map<Operation, number>();

/** A signature gets a seed with one rejection. That reaches the code that twenty would, in a tenth of the time. */
export function briefSeedOf(kernel: Kernel): number {
  const { operation } = kernel.entry;
  if (!operation.scheme?.attempts) return 1;
  const seed = seeds.get(operation) ?? seedWith(kernel, (attempts) => attempts === 2);
  seeds.set(operation, seed);
  return seed;
}
