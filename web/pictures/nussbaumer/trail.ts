// The way of one coefficient through a Nussbaumer product. Most stages pass a word on to several, so a trail forks.

import type { Recording } from '../../../library/index.ts';
import { groupBy, instructionAt } from '../reading.ts';
import { piecesOf, wordOf, type Piece, type Word } from './pieces.ts';
import { BLOCKS, isCombination, POINTS, weightOf } from './toom.ts';
import { unrotated } from './transform.ts';

/** Where a word lies between two stages. Among the small products, `place` is a column, or a matrix's diagonal. */
interface Spot {
  readonly row: number;
  readonly place: number;
  readonly point?: number;
}

/** One of the words that a stage makes from the followed one. */
interface Move extends Spot {
  readonly where: string;
  readonly word: Word;
  /** How it is made, with each number still to be formatted. */
  readonly sum: readonly (string | number)[];
}

interface Stage {
  readonly name: string;
  /** For an axis. */
  readonly mark: string;
  /** The first is taken unless the reader chooses another. */
  readonly movesFrom: (spot: Spot) => Move[];
}

export interface Step extends Pick<Stage, 'name' | 'mark'> {
  readonly moves: readonly Move[];
  readonly taken: Move;
  /** The pairs of rows between which this stage carries any part of the coefficient. */
  readonly spread: readonly (readonly [from: number, to: number])[];
  /** The instruction that makes the word, and the position just after it. */
  readonly instruction: string;
  readonly position: number;
}

/** The pieces of a stage, by the keys that tell them apart. */
function indexed(pieces: readonly Piece[], ...names: string[]): (...values: number[]) => Piece {
  const byKeys = new Map(pieces.map((piece) => [names.map((name) => piece.keys[name]).join(), piece]));
  return (...values) => byKeys.get(values.join())!;
}

const inRow = (row: number, place: number): Spot & Pick<Move, 'where'> => ({
  row,
  place,
  where: `row ${row}, place ${place}`,
});

const signOf = (sign: number): string => (sign < 0 ? '−' : '+');

function layerStage(pieces: readonly Piece[], size: number): Stage {
  const { layer = 0, span = 0, inverse } = pieces[0]!.keys;
  const find = indexed(pieces, 'index', 'coefficient');
  const movesFrom = ({ row, place }: Spot): Move[] => {
    const index = row & ~span;
    const { rotation = 0 } = find(index, 0).keys;
    const j = row === index || inverse ? place : (place + rotation) % size;
    const piece = find(index, j);
    const [turned, sign] = unrotated(j, rotation, size);
    const [top, bottom] = [wordOf(piece, 'top').value, wordOf(piece, 'bottom').value];
    const difference = sign > 0 ? [top, '−', bottom] : inverse ? [bottom, '−', top] : [top, '+', bottom];
    const moves = [
      { ...inRow(index, j), word: wordOf(piece, 'top_out'), sum: [top, signOf(inverse ?? sign), bottom] },
      { ...inRow(index + span, inverse ? turned : j), word: wordOf(piece, 'bottom_out'), sum: difference },
    ];
    return row === index ? moves : moves.reverse();
  };
  return { name: `${inverse ? 'Inverse layer' : 'Layer'} ${layer}`, mark: String(layer), movesFrom };
}

/** The followed word's term in a longer sum. */
const term = (weight: number, { value }: Word): Move['sum'] => [weight, '×', value, '+ …'];

function evaluationStage(pieces: readonly Piece[]): Stage {
  const isExpansion = pieces[0]!.kind === 'toeplitz_diagonal';
  const noun = isExpansion ? 'diagonal' : 'column';
  const find = indexed(pieces, 'row', noun);
  const movesFrom = ({ row, place }: Spot): Move[] => {
    const [block, column] = [Math.floor(place / BLOCKS.length), place % BLOCKS.length];
    const piece = find(row, column);
    return POINTS.flatMap(({ name, label, scale }, point) => {
      const weight = weightOf(piece, point, block);
      const sum = term(weight, wordOf(piece, BLOCKS[block]!));
      const scaled = isExpansion ? ['(', ...sum, `) × ${scale.join('/').replace(/\/1$/, '')}`] : sum;
      const where = `at ${label}, ${noun} ${column}`;
      return weight === 0 ? [] : { row, place: column, point, where, word: wordOf(piece, name), sum: scaled };
    });
  };
  return { name: isExpansion ? 'Toeplitz expansion' : 'Toom-4 evaluation', mark: 'T', movesFrom };
}

function productStage(pieces: readonly Piece[], isInMatrix: boolean): Stage {
  const find = indexed(pieces, 'row', 'point');
  const movesFrom = ({ row, place, point }: Spot): Move[] => {
    const { diagonal = [], coefficient = [], partial = [] } = find(row, point ?? 0).words;
    const { length } = coefficient;
    return partial.flatMap((word, line) => {
      // Without Toom-4 the matrix is the row's own, in which a coefficient wraps around.
      const column = !isInMatrix ? place : point === undefined ? (line - place + length) % length : line - place;
      if (column < 0) return [];
      const sum = term(diagonal[line - column + length - 1]!.value, coefficient[column]!);
      const where = point === undefined ? inRow(row, line).where : `at ${POINTS[point]!.label}, column ${line}`;
      return { row, place: line, point, where, word, sum };
    });
  };
  return { name: 'Small product', mark: '×', movesFrom };
}

function combinationStage(pieces: readonly Piece[]): Stage {
  const find = indexed(pieces, 'row', 'column');
  const movesFrom = ({ row, place, point = 0 }: Spot): Move[] =>
    BLOCKS.flatMap((name, block) => {
      const piece = find(row, place);
      const weight = weightOf(piece, point, block);
      const sum = term(weight, wordOf(piece, POINTS[point]!.name));
      return weight === 0 ? [] : { ...inRow(row, BLOCKS.length * block + place), word: wordOf(piece, name), sum };
    });
  return { name: 'Toom-4 combination', mark: 'T', movesFrom };
}

function unfoldStage(pieces: readonly Piece[], size: number): Stage {
  const find = indexed(pieces, 'row', 'coefficient');
  const movesFrom = ({ row, place }: Spot): Move[] => {
    const [i, j] = row < size ? [row, place] : [row - size, (place + 1) % size];
    const piece = find(i, j);
    const [top, bottom] = [wordOf(piece, 'top').value, wordOf(piece, 'bottom').value];
    const sum = ['(', top, signOf(j - 1), bottom, `) / ${2 ** piece.keys.surplus_bits!}`];
    return [{ row: i, place: j, where: `coefficient ${size * j + i}`, word: wordOf(piece, 'result'), sum }];
  };
  return { name: 'Output', mark: 'out', movesFrom };
}

function stageOf(pieces: readonly Piece[], size: number, isInMatrix: boolean): Stage {
  const [first] = pieces as [Piece];
  if (first.kind === 'polynomial_butterfly') return layerStage(pieces, size);
  if (first.kind === 'toeplitz_product') return productStage(pieces, isInMatrix);
  if (first.kind === 'unfold') return unfoldStage(pieces, size);
  return isCombination(first) ? combinationStage(pieces) : evaluationStage(pieces);
}

/** All that an operand passes through. */
export interface Journey {
  readonly recording: Recording;
  /** The length of a row. */
  readonly size: number;
  readonly polynomial: readonly Word[];
  readonly stages: readonly Stage[];
}

/** `recording` holds one product from the start of its run, and `operand` is `hom_m` or `hom_v`. */
export function journeyOf(recording: Recording, operand: string): Journey {
  const { trace } = recording;
  const isPassed = ({ map }: Piece): boolean => [operand, 'bihom', 'hom_i'].includes(trace.regions[map]!.kind);
  const groups = groupBy(piecesOf(trace).filter(isPassed), ({ map, kind, keys }) => [map, kind, keys.layer].join());
  const [folding = []] = groups.values();
  const size = Math.sqrt(folding.length);
  const polynomial: Word[] = [];
  for (const piece of folding) polynomial[size * piece.keys.coefficient! + piece.keys.index!] = wordOf(piece, 'top');
  const stages = Array.from(groups.values(), (pieces) => stageOf(pieces, size, operand === 'hom_m'));
  return { recording, size, polynomial, stages };
}

/** A word may be named some instructions after the one that last wrote or stored its register. */
function makerOf(recording: Recording, word: Word): Pick<Step, 'instruction' | 'position'> {
  const { steps } = recording.trace;
  const touched = (step: number): number => (steps.storedBytes[step] ? steps.reads : steps.writes)[step]!;
  let step = word.position - 1;
  while (word.register !== undefined && step > 0 && !(touched(step) & (1 << word.register))) step--;
  return { instruction: instructionAt(recording, step), position: step + 1 };
}

/** `turns` has the index of the move to take at each step. Where it has none that fits, the first is taken. */
export function trailOf({ recording, size, polynomial, stages }: Journey, n: number, turns: readonly number[]): Step[] {
  const word = polynomial[n]!;
  let taken: Move = { row: n % size, place: Math.floor(n / size), where: `coefficient ${n}`, word, sum: [] };
  let reached: Spot[] = [taken];
  const input = { name: 'Input', mark: 'in', moves: [taken], taken, spread: [], ...makerOf(recording, word) };
  const rest = stages.map(({ name, mark, movesFrom }, index): Step => {
    const moves = movesFrom(taken);
    taken = moves[turns[index] ?? 0] ?? moves[0]!;
    const all = reached.flatMap((from) => movesFrom(from).map((to) => ({ from, to })));
    reached = [...new Map(all.map(({ to }) => [[to.row, to.place, to.point].join(), to])).values()];
    const spread = new Map(all.map(({ from, to }) => [[from.row, to.row].join(), [from.row, to.row] as const]));
    return { name, mark, moves, taken, spread: [...spread.values()], ...makerOf(recording, taken.word) };
  });
  return [input, ...rest];
}
