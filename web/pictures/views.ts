// Which pictures suit a run. That follows from its annotations, never from a kernel's name.

import { lazy, type ComponentType } from 'react';
import type { Picture, Recording } from '../../library/index.ts';
import type { PictureProps } from './figure.tsx';
import { dropsProducts, isOneMultiplication, multipliesBytes } from './multiplication/methods.ts';
import { hasMethod } from './multiplication/multiplication.ts';
import { followableMaps } from './nussbaumer/maps.ts';
import { oncePer } from './reading.ts';

export interface View {
  readonly name: string;
  readonly Picture: ComponentType<PictureProps>;
}

interface Offer extends View {
  /** The runs for which it comes first. */
  readonly leads?: Picture;
  readonly suits: (recording: Recording) => boolean;
}

const kindsIn = oncePer(({ trace }: Recording) => new Set(trace.regions.map(({ kind }) => kind)));

const has =
  (...kinds: string[]) =>
  (recording: Recording): boolean =>
    kinds.some((kind) => kindsIn(recording).has(kind));

const hasKeccakRounds = (recording: Recording): boolean => has('round')(recording) && has('theta')(recording);

const isFollowable = (recording: Recording): boolean => followableMaps(recording).length > 0;

/** A user's own function has no inputs that a survey could draw. */
const canBeSurveyed = (recording: Recording): boolean => isOneMultiplication(recording) && !recording.buffers;

/** Each is loaded when it is first shown. */
const OFFERS: readonly Offer[] = [
  {
    name: 'Buffers',
    suits: ({ buffers = [] }) => buffers.some(({ bytes }) => bytes > 0),
    Picture: lazy(() => import('./accesses/access-chart.tsx')),
  },
  {
    name: 'Follow the code',
    leads: 'nussbaumer',
    suits: has('polynomial_butterfly', 'toom_column', 'toeplitz_diagonal', 'bihom'),
    Picture: lazy(() => import('./nussbaumer/current-stage-picture.tsx')),
  },
  {
    name: 'One coefficient',
    leads: 'nussbaumer',
    suits: isFollowable,
    Picture: lazy(() => import('./nussbaumer/trail-picture.tsx')),
  },
  { name: 'Folding', suits: has('polynomial_butterfly'), Picture: lazy(() => import('./nussbaumer/fold-picture.tsx')) },
  {
    name: 'Rotations',
    suits: has('polynomial_butterfly'),
    Picture: lazy(() => import('./nussbaumer/layers-picture.tsx')),
  },
  {
    name: 'Toom-4',
    suits: has('toom_column', 'toeplitz_diagonal'),
    Picture: lazy(() => import('./nussbaumer/toom-picture.tsx')),
  },
  {
    name: 'Toeplitz',
    suits: has('toeplitz_product'),
    Picture: lazy(() => import('./nussbaumer/toeplitz-picture.tsx')),
  },
  { name: 'Bit budget', suits: has('unfold'), Picture: lazy(() => import('./nussbaumer/bits-picture.tsx')) },
  {
    name: 'Network',
    leads: 'butterflies',
    suits: has('butterfly'),
    Picture: lazy(() => import('./transform/network-picture.tsx')),
  },
  {
    name: 'Order',
    leads: 'butterflies',
    suits: has('butterfly'),
    Picture: lazy(() => import('./transform/order-picture.tsx')),
  },
  {
    name: 'Factor tree',
    leads: 'butterflies',
    suits: has('butterfly'),
    Picture: lazy(() => import('./transform/tree-picture.tsx')),
  },
  {
    name: 'Growth',
    leads: 'butterflies',
    suits: has('butterfly'),
    Picture: lazy(() => import('./transform/growth-picture.tsx')),
  },
  {
    name: 'Cost',
    leads: 'butterflies',
    suits: has('butterfly'),
    Picture: lazy(() => import('./transform/cost-picture.tsx')),
  },
  {
    name: 'Lanes',
    leads: 'keccak',
    suits: hasKeccakRounds,
    Picture: lazy(() => import('./keccak/lanes-picture.tsx')),
  },
  {
    name: 'Interleaving',
    leads: 'keccak',
    suits: hasKeccakRounds,
    Picture: lazy(() => import('./keccak/interleaving-picture.tsx')),
  },
  {
    name: 'Pending rotations',
    leads: 'keccak',
    suits: hasKeccakRounds,
    Picture: lazy(() => import('./keccak/pending-picture.tsx')),
  },
  {
    name: 'Pipeline',
    leads: 'keccak',
    suits: hasKeccakRounds,
    Picture: lazy(() => import('./keccak/pipeline-picture.tsx')),
  },
  {
    name: 'Formula',
    leads: 'multiplication',
    suits: hasMethod(),
    Picture: lazy(() => import('./multiplication/formula-picture.tsx')),
  },
  {
    name: 'Number line',
    leads: 'multiplication',
    suits: hasMethod(),
    Picture: lazy(() => import('./multiplication/number-line-picture.tsx')),
  },
  {
    name: 'Partial products',
    leads: 'multiplication',
    suits: (recording) => dropsProducts(recording) && hasMethod()(recording),
    Picture: lazy(() => import('./multiplication/partial-products-picture.tsx')),
  },
  {
    name: 'Low word',
    leads: 'multiplication',
    suits: hasMethod('montgomery'),
    Picture: lazy(() => import('./multiplication/low-word-picture.tsx')),
  },
  {
    name: 'Bytes',
    leads: 'multiplication',
    suits: multipliesBytes,
    Picture: lazy(() => import('./multiplication/bytes-picture.tsx')),
  },
  {
    name: 'Error',
    leads: 'multiplication',
    suits: (recording) => canBeSurveyed(recording) && recording.modulus !== undefined && hasMethod()(recording),
    Picture: lazy(() => import('./survey/error-picture.tsx')),
  },
  {
    name: 'Timing',
    leads: 'multiplication',
    suits: canBeSurveyed,
    Picture: lazy(() => import('./survey/timing-picture.tsx')),
  },
];

/** The pictures that suit a recording, with its own kind of picture first. */
export function viewsFor(recording: Recording): View[] {
  const rank = ({ leads }: Offer): number => Number(leads === recording.picture);
  return OFFERS.filter(({ suits }) => suits(recording)).sort((a, b) => rank(b) - rank(a));
}
