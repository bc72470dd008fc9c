// One Nussbaumer transform, put together from its butterflies on single coefficients.

import { groupBy } from '../reading.ts';
import { wordOf, type Piece, type Word } from './pieces.ts';

/** A butterfly on two whole rows. */
export interface RowButterfly {
  readonly layer: number;
  readonly top: number;
  readonly bottom: number;
  readonly rotation: number;
  /** By coefficient. */
  readonly pieces: readonly Piece[];
  readonly start: number;
  readonly end: number;
}

export interface Transform {
  readonly isInverse: boolean;
  readonly rowCount: number;
  readonly rowLength: number;
  readonly layerCount: number;
  readonly butterflies: readonly RowButterfly[];
  /** The first whose results do not follow from the layer before it. */
  readonly firstWrong?: Piece;
}

export const butterflyOf = ({ butterflies }: Transform, { keys }: Piece): RowButterfly =>
  butterflies.find(({ layer, top }) => layer === keys.layer && top === keys.index)!;

/** Where a coefficient lies before it is multiplied by y^rotation, and -1 if it wraps around on the way. */
export function unrotated(coefficient: number, rotation: number, rowLength: number): [place: number, sign: number] {
  return [(coefficient - rotation + rowLength) % rowLength, coefficient < rotation ? -1 : 1];
}

function findFirstWrong(pieces: readonly Piece[], rowLength: number, isInverse: boolean): Piece | undefined {
  const produced = new Map<string, number>();
  return pieces.find((piece) => {
    const { layer = 0, index = 0, span = 0, rotation = 0, coefficient = 0 } = piece.keys;
    const [place, sign] = unrotated(coefficient, rotation, rowLength);
    const [top, bottom, topOut, bottomOut] = ['top', 'bottom', 'top_out', 'bottom_out'].map(
      (name) => wordOf(piece, name).value,
    ) as [number, number, number, number];
    const [from, to] = isInverse ? [coefficient, place] : [place, coefficient];
    const earlier = (row: number, j: number): number | undefined =>
      produced.get([layer + (isInverse ? 1 : -1), row, j].join());
    const hasRightInputs =
      (earlier(index, coefficient) ?? top) === top && (earlier(index + span, from) ?? bottom) === bottom;
    const expected = isInverse ? [top + bottom, sign * (top - bottom)] : [top + sign * bottom, top - sign * bottom];
    produced.set([layer, index, coefficient].join(), topOut).set([layer, index + span, to].join(), bottomOut);
    return !hasRightInputs || topOut !== (expected[0]! | 0) || bottomOut !== (expected[1]! | 0);
  });
}

/** `pieces` are all those of one map. */
export function transformOf(all: readonly Piece[]): Transform {
  const pieces = all.filter(({ kind }) => kind === 'polynomial_butterfly');
  const groups = groupBy(pieces, ({ keys }) => [keys.layer, keys.index].join());
  const butterflies = Array.from(groups.values(), (group) => {
    const { layer = 0, index = 0, span = 0, rotation = 0 } = group[0]!.keys;
    const byCoefficient = group.toSorted((a, b) => a.keys.coefficient! - b.keys.coefficient!);
    return {
      layer,
      top: index,
      bottom: index + span,
      rotation,
      pieces: byCoefficient,
      start: group[0]!.start,
      end: group.at(-1)!.end,
    };
  });
  const isInverse = pieces[0]?.keys.inverse === 1;
  const rowLength = butterflies[0]?.pieces.length ?? 0;
  return {
    isInverse,
    rowLength,
    rowCount: Math.max(...butterflies.map(({ bottom }) => bottom)) + 1,
    layerCount: Math.max(...butterflies.map(({ layer }) => layer)) + 1,
    butterflies,
    firstWrong: findFirstWrong(pieces, rowLength, isInverse),
  };
}

export interface Strip {
  readonly name: string;
  readonly role: string;
  readonly words: readonly Word[];
  /** The place that belongs to each of the butterfly's coefficients. */
  readonly places: readonly number[];
}

/** The five rows that tell one butterfly's story, and the index of the strip that is rotated into the next. */
export function stripsOf(
  { isInverse, rowLength }: Transform,
  butterfly: RowButterfly,
  power: string,
): [Strip[], number] {
  const { pieces, rotation, top, bottom } = butterfly;
  const straight = pieces.map((_, j) => j);
  const turned = straight.map((j) => unrotated(j, rotation, rowLength)[0]);
  const strip = (name: string, role: string, word: string, places = straight, isSigned = false): Strip => {
    const words = straight.map((place) => {
      const j = places.indexOf(place);
      const { value, position } = wordOf(pieces[j]!, word);
      return { value: isSigned ? (unrotated(j, rotation, rowLength)[1] * value) | 0 : value, position };
    });
    return { name, role, words, places };
  };
  const [rowT, rowB] = [`T: row ${top}`, `B: row ${bottom}`];
  if (isInverse) {
    const difference = strip('T − B', 'product', 'bottom_out', straight, true);
    return [
      [
        strip(rowT, 'operand', 'top'),
        strip(rowB, 'operand', 'bottom'),
        strip('T + B', 'result', 'top_out'),
        difference,
        strip(`(T − B) / ${power}`, 'result', 'bottom_out', turned),
      ],
      3,
    ];
  }
  const rotated = strip(`${power}·B`, 'product', 'bottom', straight, true);
  return [
    [
      strip(rowB, 'operand', 'bottom', turned),
      rotated,
      strip(rowT, 'operand', 'top'),
      strip(`T + ${power}·B`, 'result', 'top_out'),
      strip(`T − ${power}·B`, 'result', 'bottom_out'),
    ],
    0,
  ];
}
