// Which wires and layers of the network are in view, and where.
//
// The view is an aligned block of wires, which is a small network of its own. Where a butterfly reaches further than
// that, the view folds: half of it lies around each of the two wires, and what is between them is left out.

import { countUpTo } from '../../../library/index.ts';
import { clamp } from '../layout.ts';
import type { Study } from './study.ts';

/** A place in the network. The column after the last layer holds what finishes a coefficient. */
export interface Spot {
  readonly column: number;
  readonly wire: number;
}

/** All that a layout depends on. They are plain numbers, so that it is kept for as long as they stay. */
export interface Viewport {
  readonly rows: number;
  readonly firstWire: number;
  /** How many wires the fold leaves out. */
  readonly folded: number;
  readonly firstColumn: number;
  readonly columns: number;
  readonly width: number;
  /** The room for a wire's value and for a twiddle factor. Both are 0 where rows are too close for text. */
  readonly valuePixels: number;
  readonly twiddlePixels: number;
}

export interface Layout extends Viewport {
  readonly wires: readonly number[];
  readonly rowPixels: number;
  readonly height: number;
  readonly right: number;
  readonly isVisible: (wire: number) => boolean;
  readonly y: (wire: number) => number;
  /** Where a column's inputs end. Its outputs end at the next one's. */
  readonly x: (column: number) => number;
  /** The left and right ends of a column's crossing lines. */
  readonly wings: (column: number) => readonly [number, number];
  readonly spotAt: (x: number, y: number) => Spot;
}

export const FEWEST_ROWS = 8;
export const LEFT = 28;
export const TOP = 24;
export const LOCATOR_PIXELS = 18;
export const LOCATOR_GAP = 10;
const FOLD_PIXELS = 22;
const MOST_LABELLED_ROWS = 32;
/** The least room for a column's crossing lines. Half of it does for the fewest rows. */
const WING_PIXELS = 60;
const TALLEST_ROW = 54;
const TALLEST_NETWORK = 448;

export const columnCountOf = ({ layers, finishes }: Study): number => layers.length + Math.min(finishes.length, 1);

const rightOf = ({ size }: Study, width: number, rows: number): number =>
  width - (rows < size ? LOCATOR_GAP + LOCATOR_PIXELS : 0);

type Room = Pick<Viewport, 'rows' | 'width' | 'valuePixels' | 'twiddlePixels'>;

export function viewportAround(study: Study, spot: Spot, { rows, width, ...labels }: Room): Viewport {
  const span = study.layers[spot.column]?.span ?? 0;
  const wire = clamp(spot.wire, 0, study.size - 1);
  const isFolded = span >= rows && span < study.size;
  const top = isFolded ? wire & ~span : wire;
  const { valuePixels, twiddlePixels } = rows <= MOST_LABELLED_ROWS ? labels : { valuePixels: 0, twiddlePixels: 0 };
  const room = rightOf(study, width, rows) - LEFT - valuePixels;
  const all = columnCountOf(study);
  const wingPixels = rows > FEWEST_ROWS ? WING_PIXELS : WING_PIXELS / 2;
  const columns = valuePixels ? clamp(Math.floor(room / (valuePixels + twiddlePixels + wingPixels)), 1, all) : all;
  return {
    rows,
    width,
    valuePixels,
    twiddlePixels,
    columns,
    firstWire: top - (top % (isFolded ? rows / 2 : rows)),
    folded: isFolded ? span - rows / 2 : 0,
    // By whole pages, so that the view stays still while the code goes to and fro between merged layers.
    firstColumn: Math.min(spot.column - (spot.column % columns), all - columns),
  };
}

/** The locator is the whole network in small. `across` and `down` are shares of it. */
function spotOnLocator(study: Study, across: number, down: number): Spot {
  const indexAt = (share: number, count: number): number => clamp(Math.floor(share * count), 0, count - 1);
  return { column: indexAt(across, columnCountOf(study)), wire: indexAt(down, study.size) };
}

export function layoutOf(study: Study, viewport: Viewport): Layout {
  const { rows, firstWire, folded, firstColumn, columns, valuePixels, twiddlePixels } = viewport;
  const wires = Array.from({ length: rows }, (_, row) => firstWire + row + (row < rows / 2 ? 0 : folded));
  const visible = new Set(wires);
  const [height, fold] = [Math.min(study.size * TALLEST_ROW, TALLEST_NETWORK), folded ? FOLD_PIXELS : 0];
  const rowPixels = (height - fold) / rows;
  const right = rightOf(study, viewport.width, rows);
  const columnPixels = (right - LEFT - valuePixels) / columns;
  const x = (column: number): number => LEFT + valuePixels + (column - firstColumn) * columnPixels;
  const y = (wire: number): number => {
    const row = wire - firstWire;
    return TOP + (row < rows / 2 ? (row + 0.5) * rowPixels : (row - folded + 0.5) * rowPixels + fold);
  };
  const wings = (column: number): [number, number] => {
    const multipliesLast = study.layers[column]?.isInverse;
    const [before, after] = multipliesLast ? [0, twiddlePixels] : [twiddlePixels, 0];
    return [x(column) + before + 3, x(column + 1) - valuePixels - after - 3];
  };
  const spotAt = (atX: number, atY: number): Spot => {
    if (atX > right) return spotOnLocator(study, (atX - right - LOCATOR_GAP) / LOCATOR_PIXELS, (atY - TOP) / height);
    return {
      column: firstColumn + clamp(Math.floor((atX - x(firstColumn)) / columnPixels), 0, columns - 1),
      wire: wires[Math.max(countUpTo(wires, atY + rowPixels / 2, y) - 1, 0)]!,
    };
  };
  const isVisible = (wire: number): boolean => visible.has(wire);
  return { ...viewport, wires, rowPixels, height: TOP + height, right, isVisible, x, y, wings, spotAt };
}
