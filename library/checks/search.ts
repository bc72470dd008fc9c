// Looks for inputs that break a range: patterns first, then hill-climbing on how near each value comes to its limits.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { Bounds } from '../assembler/index.ts';
import { boundsOf } from '../catalog/contract.ts';
import { extremeInputs } from '../catalog/extremes.ts';
import type { Data, Datum } from '../catalog/index.ts';
import { drawn } from '../catalog/inputs.ts';
import { TwiddleError } from '../errors.ts';
import { seededStreams } from '../seeds.ts';
import type { Inspector, Peak } from './inspection.ts';
import type { CheckOptions } from './model.ts';
import { shrink } from './shrink.ts';
import type { Variable } from './subject.ts';
import { boundsWithin } from './values.ts';
import { patternsOf } from './witness.ts';
import { KINDS } from './wording.ts';

export const DEFAULT_SEARCH_RUNS = 5000;
const RANDOM_STARTS = 8;
/** Every combination of the extremes of more numbers than this would be too many. */
const MOST_COMBINED = 2;

/** The best input so far for one value. */
interface Climber {
  /** -1 for the listed sums. */
  readonly tally: number;
  readonly limits: Bounds;
  inputs: Data;
  /** 0 in the middle of its limits, and 1 at either. */
  nearness: number;
  /** Its turns since it last got nearer. */
  idleTurns: number;
  hasMoved: boolean;
}

export interface SearchResult {
  readonly runs: number;
  readonly failure?: Data;
  /** Over all the runs. */
  readonly peaks: readonly Peak[];
}

const [lesser, greater] = [(a: bigint, b: bigint) => (a < b ? a : b), (a: bigint, b: bigint) => (a > b ? a : b)];

function domainOf(variable: Variable, within?: Bounds): Variable {
  const { bounds, usual = bounds, name } = variable;
  if (!within) return { ...variable, bounds: usual, usual: undefined };
  const [low, high] = [greater(bounds.low, within.low), lesser(bounds.high, within.high)];
  if (low <= high) return { ...variable, bounds: { low, high }, usual: undefined };
  throw new TwiddleError(
    'usage',
    `${name} is from ${bounds.low} to ${bounds.high}, so it is never within ${within.low}..${within.high}.`,
  );
}

function nearnessOf({ least, greatest }: Peak, { low, high }: Bounds): number {
  return Number(greater(2n * greatest - low - high, low + high - 2n * least)) / Number(high - low);
}

class Search {
  readonly #inspector: Inspector;
  readonly #variables: readonly Variable[];
  readonly #stream: RandomGenerator;
  readonly #climbers: Climber[];
  peaks: readonly Peak[] = [];

  constructor(inspector: Inspector, variables: readonly Variable[], seed: number, signed: CheckOptions['signed']) {
    this.#inspector = inspector;
    this.#variables = variables;
    this.#stream = seededStreams(seed)();
    const entry = inspector.subject.program.addressOf(inspector.subject.symbol);
    const unmoved = { inputs: {}, nearness: -Infinity, idleTurns: 0, hasMoved: false };
    this.#climbers = inspector.watches.tallies.flatMap(({ annotation: { statement, address }, limits }, tally) =>
      limits && !(statement.form === 'in' && address === entry) ? { tally, limits, ...unmoved } : [],
    );
    if (signed)
      this.#climbers.push({ tally: -1, limits: boundsOf({ type: { signed: true, bits: signed } }), ...unmoved });
    if (this.#climbers.length === 0) {
      throw new TwiddleError(
        'usage',
        'There is nothing to search for: annotate a bound or a signed value, or give --signed.',
      );
    }
  }

  /** Whether these inputs break a range. */
  fails(inputs: Data): boolean {
    const { peaks, sightings } = this.#inspector.inspect(inputs);
    this.peaks = peaks.map(({ count, least, greatest }, tally) => {
      const before = this.peaks[tally] ?? { count: 0, least, greatest };
      return {
        count: before.count + count,
        least: lesser(least, before.least),
        greatest: greater(greatest, before.greatest),
      };
    });
    for (const climber of this.#climbers) {
      const peak = peaks.at(climber.tally)!;
      if (peak.count === 0) continue;
      const nearness = nearnessOf(peak, climber.limits);
      climber.hasMoved ||= climber.nearness !== -Infinity && nearness !== climber.nearness && !Number.isNaN(nearness);
      if (nearness > climber.nearness) climber.idleTurns = 0;
      if (nearness >= climber.nearness) Object.assign(climber, { inputs, nearness });
    }
    return sightings.some(({ cause }) => KINDS[cause] === 'range' || KINDS[cause] === 'overflow');
  }

  *candidates(given: Data, mostPatterns: number): Generator<Data> {
    const variables = this.#variables;
    const random = (): Data => ({
      ...given,
      ...Object.fromEntries(variables.map((each) => [each.name, drawn(this.#stream, each)])),
    });
    const combined = variables.length <= MOST_COMBINED ? extremeInputs(variables) : [];
    const patterns = [
      ...combined.map((each) => ({ ...given, ...each })),
      ...(variables.length > 1 ? patternsOf(variables, random()) : []),
    ];
    yield* patterns.slice(0, mostPatterns);
    for (let count = 0; count < RANDOM_STARTS; count++) yield random();
    for (;;) {
      const climber = this.#nextClimber();
      if (climber) climber.idleTurns++;
      yield climber ? this.#mutated(climber.inputs) : random();
    }
  }

  #below(limit: number): number {
    return uniformInt(this.#stream, 0, limit - 1);
  }

  /** Those that are still getting nearer have more turns. */
  #nextClimber(): Climber | undefined {
    const moving = this.#climbers.filter(({ hasMoved }) => hasMoved);
    const weights = moving.map(({ idleTurns }) => Math.ceil(1e6 / (20 + idleTurns)));
    let lot = this.#below(weights.reduce((sum, weight) => sum + weight, 1));
    return moving.find((_, index) => (lot -= weights[index]!) < 0);
  }

  #mutated(inputs: Data): Data {
    const variable = this.#variables[this.#below(this.#variables.length)]!;
    const { name, length, weight, bounds } = variable;
    const before = inputs[name]!;
    const fresh = (): Datum => drawn(this.#stream, { bounds: this.#below(2) ? bounds : this.#anEndOf(bounds) });
    if (typeof before !== 'object')
      return { ...inputs, [name]: this.#below(2) ? fresh() : this.#nudged(before, bounds) };
    const elements = before.slice();
    do {
      const [index, value] = [this.#anIndex(length!), fresh() as number];
      // A sparse polynomial must not gain weight, so one of its coefficients moves.
      if (weight !== undefined && elements[index] === 0) elements[elements.findIndex((each) => each !== 0)] = 0;
      elements[index] = value;
    } while (this.#below(4) === 0);
    return { ...inputs, [name]: elements };
  }

  #anEndOf({ low, high }: Bounds): Bounds {
    return this.#below(2) ? { low, high: low } : { low: high, high };
  }

  #nudged(value: number | bigint, { low, high }: Bounds): Datum {
    const step = 1n << BigInt(this.#below((high - low).toString(2).length));
    const moved = lesser(high, greater(low, BigInt(value) + (this.#below(2) ? step : -step)));
    return typeof value === 'bigint' ? moved : Number(moved);
  }

  /** In a transform, a layer's term depends on the indices with some number of trailing zeros. So each number is as likely. */
  #anIndex(length: number): number {
    const zeros = this.#below(Math.ceil(Math.log2(length)) + 1);
    return Math.min(((this.#below(length) >> zeros) << zeros) | this.#below(2), length - 1);
  }
}

export function search(inspector: Inspector, { search: wanted, signed, onProgress }: CheckOptions): SearchResult {
  const { runs = DEFAULT_SEARCH_RUNS, within, seed = 1 } = typeof wanted === 'object' ? wanted : {};
  if (!Number.isSafeInteger(runs) || runs < 1)
    throw new TwiddleError('usage', `A search needs at least 1 run, not ${runs}.`);
  const limits = within === undefined ? undefined : boundsWithin(within);
  const { subject } = inspector;
  if (subject.isScheme) {
    throw new TwiddleError(
      'usage',
      `${subject.name} hashes its inputs, so a search cannot steer it. Search its kernels.`,
    );
  }
  const variables = subject.variables.map((variable) => domainOf(variable, limits));
  if (variables.every(({ bounds }) => bounds.low === bounds.high)) {
    throw new TwiddleError('usage', 'No input has a range to search: state one in the contract, or give --within.');
  }
  const climbing = new Search(inspector, variables, seed, signed);
  const candidates = climbing.candidates(subject.inputs, Math.ceil(runs / 2));
  for (let run = 1; run <= runs; run++) {
    const inputs = run === 1 && !within ? subject.inputs : (candidates.next().value as Data);
    onProgress?.(`Searching: run ${run} of ${runs}`);
    if (!climbing.fails(inputs)) continue;
    onProgress?.('Shrinking the input that fails');
    return { runs: run, failure: shrink(inputs, variables, (each) => climbing.fails(each)), peaks: climbing.peaks };
  }
  return { runs, peaks: climbing.peaks };
}
