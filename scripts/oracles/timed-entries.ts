// For tests: the Cortex-M3's and M4's entries beside cm_timing.py, which runs 100,000 instructions a second.

import { boardsOf } from '../../library/machine/index.ts';
import { expectSameCall, slowBuffersOf } from './same-timing.ts';
import type { Entry } from '../../library/catalog/entries.ts';
import { Kernel } from '../../library/catalog/kernel.ts';
import { KERNELS, SCHEME_SAMPLES } from '../../library/catalog/samples.testing.ts';

type Timed = Entry & { readonly board: string };

const ENTRIES = [...KERNELS, ...SCHEME_SAMPLES].filter(({ cpu }) => cpu === 'cortex-m3' || cpu === 'cortex-m4');

/** Entries that link the same files differ mostly in how often they call them. */
const linksOf = ({ cpu, variant }: Entry): string => `${cpu} ${variant.links?.join()}`;

/** Every kernel on its default board, and on one other in turn; and one of each family that calls others. */
function isInSample({ board, ...entry }: Timed, index: number): boolean {
  const [first, ...others] = boardsOf(entry.cpu).map(({ name }) => name);
  if (!entry.variant.links) return board === first || board === others[index % others.length];
  if (entry.operation.scheme) return entry.id.startsWith('ml-kem');
  return entry.variant.name === 'tuned' || ENTRIES.findIndex((other) => linksOf(other) === linksOf(entry)) === index;
}

/** A kernel that calls others needs the default board's RAM, and its stages are entries too. */
export function timedEntries(part: 'sample' | 'rest'): Timed[] {
  return ENTRIES.flatMap((entry, index) =>
    boardsOf(entry.cpu)
      .slice(0, entry.variant.links ? 1 : undefined)
      .map(({ name }) => ({ ...entry, board: name }))
      .filter((timed) => isInSample(timed, index) === (part === 'sample')),
  );
}

export async function expectReferenceTiming({ id, board, variant }: Timed): Promise<void> {
  const kernel = await Kernel.load(id, { board });
  kernel.enter(variant.links ? {} : { buffers: slowBuffersOf(kernel.board) });
  await expectSameCall(kernel.program);
}
