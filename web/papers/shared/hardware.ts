// The parts of bng21's tables that its companion shows, and what it reads from a run.

import { reference, type Figure } from '../../../library/index.ts';
import type { Run } from '../../prose/runs.ts';
import type { Placement } from '../tables/grid.ts';

interface Excerpt {
  readonly only: (figure: Figure) => boolean;
  readonly place: Placement;
}

export const AREA: Excerpt = {
  only: ({ subject, operation }) => subject === 'NTT/PolyArith' && operation === 'area',
  place: ({ unit }) => ({ row: [`${unit}s`], column: '' }),
};

/** Level 5 is printed for three chips, and the Artix-7's row is the one that fits the times. */
export const WHOLE_OPERATIONS: Excerpt = {
  only: ({ ownWork, unit, subject, platform }) =>
    ownWork && unit === 'cycles' && (subject !== 'dilithium5' || platform === 'fpga-artix-7'),
  place: ({ subject, operation }) => ({ row: [operation], column: subject }),
};

/** A signature is the challenge's hash, z, and ω + k bytes of hints. */
export function omegaAtLevel5({ outputs }: Run): number {
  const { k, l, zBits, challengeBytes } = reference.mlDsa.PARAMETERS[87];
  return (outputs.signature as Uint8Array).length - challengeBytes - (l * reference.dilithium.N * zBits) / 8 - k;
}
