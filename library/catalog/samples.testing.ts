// Which entries the suites that loop over the catalog take. A whole scheme runs for millions of cycles.

import { CATALOG, type Entry } from './entries.ts';

export const KERNELS: readonly Entry[] = CATALOG.filter(({ operation }) => !operation.scheme);

/** On each CPU, the default variant of each scheme's key generation at its lowest level. */
export const SCHEME_SAMPLES: readonly Entry[] = CATALOG.filter(
  (entry) =>
    /^(ml-dsa-44|ml-kem-512|lightsaber)\/keygen$/.test(entry.operation.id) &&
    entry.variant === entry.operation.variants.find(({ cpu }) => cpu === entry.cpu),
);
