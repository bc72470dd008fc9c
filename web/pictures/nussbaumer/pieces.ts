// The small regions of a Nussbaumer product, with the words that each one names. docs/kernels/nussbaumer.md lists them.

import { countUpTo, type Trace } from '../../../library/index.ts';
import { oncePer } from '../reading.ts';
import { MAPS } from './maps.ts';

/** A signed 32-bit word, and the position at which the code has it. */
export interface Word {
  readonly value: number;
  readonly position: number;
  /** The one that then holds it, if any does. */
  readonly register?: number;
}

export interface Piece {
  readonly kind: string;
  readonly keys: Readonly<Record<string, number>>;
  readonly start: number;
  readonly end: number;
  /** The index of the map around it, such as Hom-V, among the trace's regions. */
  readonly map: number;
  /** The kind of the region directly around it. */
  readonly stage: string;
  /** By name, in the order in which they were named. */
  readonly words: Readonly<Record<string, readonly Word[]>>;
}

const KINDS = ['polynomial_butterfly', 'toom_column', 'toeplitz_diagonal', 'toeplitz_product', 'unfold'];

function gather({ regions, values }: Trace): Piece[] {
  const words = regions.map((): Record<string, Word[]> => ({}));
  for (const { region, name, value, position, registers } of values) {
    const word = { value: Number(BigInt.asIntN(32, value)), position, register: registers[0] };
    if (region >= 0) (words[region]![name] ??= []).push(word);
  }
  const mapAround = (index: number): number =>
    index < 0 || MAPS.includes(regions[index]!.kind) ? index : mapAround(regions[index]!.parent);
  return regions.flatMap(({ kind, keys, start, end, parent }, index) =>
    KINDS.includes(kind) && end
      ? {
          kind,
          keys,
          start: start.position,
          end: end.position,
          map: mapAround(parent),
          stage: regions[parent]?.kind ?? '',
          words: words[index]!,
        }
      : [],
  );
}

/** In the order in which the code reaches them. */
export const piecesOf: (trace: Trace) => readonly Piece[] = oncePer(gather);

/** The piece that the code is in, else the last that it finished, else the first. */
export function pieceAt(pieces: readonly Piece[], position: number): Piece | undefined {
  return pieces[Math.max(countUpTo(pieces, position - 1, ({ start }) => start) - 1, 0)];
}

export const isUnfolding = ({ kind }: Piece): boolean => kind === 'unfold';

/** The last word of that name. */
export const wordOf = ({ words }: Piece, name: string): Word => words[name]?.at(-1) ?? { value: 0, position: Infinity };

/** The sum of weight·value, in a signed word as the machine would have it. */
export const weighted = (weights: readonly number[], values: readonly number[]): number =>
  weights.reduce((sum, weight, index) => (sum + Math.imul(weight, values[index]!)) | 0, 0);
