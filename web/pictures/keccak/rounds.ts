// Keccak's rounds, as a trace's annotations tell them. docs/kernels/keccak.md lists the regions.

import { countUpTo, reference, type Region, type Trace, type TracedValue } from '../../../library/index.ts';
import { oncePer } from '../reading.ts';

const { keccak } = reference;

/** The kinds of region in which a half-lane is named, in the order that it passes them. */
export const LANE_STEPS = ['load', 'theta', 'rho', 'pi', 'chi', 'iota'] as const;
export type LaneStep = (typeof LANE_STEPS)[number];
export type Step = LaneStep | 'parity' | 'effect';

const STEP_NAMING: ReadonlyMap<string, Step> = new Map([
  ['lane', 'load'],
  ['parity', 'parity'],
  ['effect', 'effect'],
  ...LANE_STEPS.slice(1).map((step): [string, Step] => [`after_${step}`, step]),
]);

/** Half of a lane. Half 0 is its even bits. A column's parity and effect count as row 0. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly half: number;
}

export interface Word extends Place {
  readonly step: Step;
  /** What the register holds. */
  readonly held: number;
  /** How far that must be rotated left to give `value`. */
  readonly pending: number;
  readonly value: number;
  /** When it is known. */
  readonly position: number;
  /** How many instructions the step took for it. */
  readonly instructions: number;
}

export interface Round {
  readonly index: number;
  readonly start: number;
  readonly end: number;
  /** In the order in which they were named. */
  readonly words: readonly Word[];
  /** By `slotOf`. A word that is loaded twice is here as it was first. */
  readonly after: Readonly<Record<Step, readonly (Word | undefined)[]>>;
  /** The rounds of the same permutation, this one among them. */
  readonly permutation: readonly Round[];
}

export const slotOf = ({ x, y, half }: Place): number => 2 * (x + 5 * y) + half;

export const PLACES: readonly Place[] = Array.from({ length: 50 }, (_, slot) => ({
  x: (slot >> 1) % 5,
  y: Math.floor(slot / 10),
  half: slot & 1,
}));

export const offsetOf = ({ x, y }: Place): number => keccak.OFFSETS[x + 5 * y]!;

/** How far rho rotates the word that starts as this half. Odd bits that become even go one place further. */
export const turnOf = (offset: number, half: number): number => (offset + half) >> 1;

function wordOf({ name, value, position }: TracedValue, { kind, keys, start }: Region): Word | undefined {
  const { x = -1, y = 0, half = -1 } = keys;
  const step = STEP_NAMING.get(name);
  const place = PLACES[slotOf({ x, y, half })];
  if (step !== kind || place?.x !== x || place.y !== y) return undefined;
  const [held, pending] = [Number(BigInt.asUintN(32, value)), (keys.pending ?? 0) & 31];
  const rotated = ((held << pending) | (held >>> (32 - pending))) >>> 0;
  return {
    x,
    y,
    half: place.half,
    step,
    held,
    pending,
    value: rotated,
    position,
    instructions: position - start.position,
  };
}

function sortedByStep(words: readonly Word[]): Round['after'] {
  const after = Object.fromEntries(Array.from(STEP_NAMING.values(), (step) => [step, Array<Word | undefined>(50)]));
  for (const word of words) after[word.step]![slotOf(word)] ??= word;
  // Iota changes one lane, and passes on the others as they are.
  for (let slot = 2; slot < 50; slot++) after.iota![slot] ??= after.chi![slot];
  return after as unknown as Round['after'];
}

function readRounds({ regions, values, steps }: Trace): Round[] {
  const wordsByRegion = new Map<number, Word[]>();
  for (const [index, { kind }] of regions.entries()) if (kind === 'round') wordsByRegion.set(index, []);
  for (const value of values) {
    const word = value.region >= 0 && wordOf(value, regions[value.region]!);
    let around = value.region;
    while (around >= 0 && !wordsByRegion.has(around)) around = regions[around]!.parent;
    if (word) wordsByRegion.get(around)?.push(word);
  }
  let permutation: Round[] = [];
  return Array.from(wordsByRegion, ([region, words]) => {
    const { keys, start, end } = regions[region]!;
    const index = keys.index ?? permutation.length % keccak.ROUNDS;
    if (index <= (permutation.at(-1)?.index ?? -1)) permutation = [];
    const span = { start: start.position, end: end?.position ?? steps.addresses.length };
    permutation.push({ index, ...span, words, after: sortedByStep(words), permutation });
    return permutation.at(-1)!;
  });
}

export const roundsOf: (trace: Trace) => readonly Round[] = oncePer(readRounds);

/** The round that the last instruction before `position` belongs to or follows, or else the first. */
export function roundAt(trace: Trace, position: number): Round {
  const rounds = roundsOf(trace);
  return rounds[Math.max(countUpTo(rounds, position - 1, ({ start }) => start) - 1, 0)]!;
}

/** A round's input is in memory from the start, though it is named only as it is loaded. */
export const knownAt = (word: Word | undefined, position: number): Word | undefined =>
  word && (word.step === 'load' || word.position <= position) ? word : undefined;

/** The word computed last, or else the round's first. Steps that take no instruction do not hide the one that did. */
export function latestWord({ words }: Round, position: number): Word | undefined {
  const positionOf = (word: Word): number => word.position;
  const last = words[countUpTo(words, position, positionOf) - 1];
  return words[last ? countUpTo(words, last.position - 1, positionOf) : 0];
}

/** Where one word stands after each step. Rho exchanges halves if its offset is odd, and pi moves the lane. */
export function routeOf({ step, x, y, half }: Place & Pick<Word, 'step'>): Record<LaneStep, Place> {
  const passed = LANE_STEPS.indexOf(step as LaneStep);
  const lane = passed >= LANE_STEPS.indexOf('pi') ? { x: (x + 3 * y) % 5, y: x, half } : { x, y, half };
  const other = { ...lane, half: half ^ (offsetOf(lane) & 1) };
  const [load, rho] = passed >= LANE_STEPS.indexOf('rho') ? [other, lane] : [lane, other];
  const pi = { x: lane.y, y: (2 * lane.x + 3 * lane.y) % 5, half: rho.half };
  return { load, theta: load, rho, pi, chi: pi, iota: pi };
}

export interface Mistake {
  readonly round: Round;
  readonly word: Word;
  readonly expected: number;
}

function judge(permutation: readonly Round[]): Mistake | undefined {
  const input = Array.from(permutation[0]!.after.load, (word) => word?.value);
  if (input.includes(undefined)) return undefined;
  let state: reference.keccak.State = keccak.deinterleave(input as number[]);
  for (const round of permutation.filter(({ index }) => index < keccak.ROUNDS)) {
    const expected = new Map<Step, number[]>();
    for (const step of LANE_STEPS) {
      if (step !== 'load') state = keccak[step](state, round.index);
      expected.set(step, keccak.interleave(state));
    }
    for (const word of round.words) {
      const value = expected.get(word.step)?.[slotOf(word)] ?? word.value;
      if (value !== word.value) return { round, word, expected: value };
    }
  }
  return undefined;
}

/** The first half-lane that differs from FIPS 202, given what the permutation's first round loaded. */
export const firstMistake: (permutation: readonly Round[]) => Mistake | undefined = oncePer(judge);
