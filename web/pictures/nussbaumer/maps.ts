import type { Recording, Region } from '../../../library/index.ts';

/** The regions of a product, in the order in which it takes them. */
export const MAPS = ['hom_m', 'hom_v', 'bihom', 'hom_i'];

/** A trail needs the run traced from its start, which for a product deep in a scheme is too much. */
const LATEST_END = 100_000;

/** The maps through which one coefficient can be followed: a run's first product, or its only transform. */
export function followableMaps({ outline }: Recording): Region[] {
  const maps = outline
    .filter(({ kind, end }) => MAPS.includes(kind) && end && end.position <= LATEST_END)
    .slice(0, MAPS.length);
  const isFollowable = [MAPS.join(), 'hom_m', 'hom_v'].includes(maps.map(({ kind }) => kind).join());
  return isFollowable ? maps : [];
}
