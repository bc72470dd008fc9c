// The worker's side of one machine's debugger. No call takes long: one that gives undefined is to be made again.

import {
  addressesOf,
  Debugger,
  type Callable,
  type CostTerm,
  type Data,
  type Direction,
  type Explorable,
  type Found,
  type LineProfile,
  type MemoryArea,
  type Profile,
  type SearchProgress,
  type Slices,
  type StackFrame,
  type Wanted,
} from '../../library/index.ts';
import { advanceFor } from '../runner/time-slice.ts';

export type Goal =
  | { readonly step: 'stepOut' | 'stepOver' }
  | (Omit<Wanted, 'addresses'> & {
      /** As `addressesOf` takes them. */
      readonly places?: readonly string[];
      /** They are tried in turn. */
      readonly directions: readonly Direction[];
    });

type Search = Slices<Found | undefined, SearchProgress | undefined>;

/** Of the whole run. Entry i of `cyclesBefore` is the sum for all addresses below `addresses[i]`. */
export interface Costs extends Pick<Profile, 'stalls'> {
  readonly addresses: Uint32Array;
  readonly cyclesBefore: Float64Array;
  readonly costliest: readonly LineProfile[];
}

export interface RowCost {
  /** Of its first instruction. */
  readonly executions: number;
  readonly cycles: number;
  readonly terms: readonly CostTerm[];
  /** Of its line of source, wherever that is expanded. */
  readonly lineCycles?: number;
}

/** How long a step may have to wait. */
const SLICE_MILLISECONDS = 12;
const COSTLIEST_LINES = 40;

const slice = <Result, Progress>(work: Slices<Result, Progress>): IteratorResult<Progress, Result> =>
  advanceFor(SLICE_MILLISECONDS, work);

export class DebugSession {
  readonly #debugger: Debugger;
  readonly #inputs: Data;
  readonly #addresses = new Map<string, number[]>();
  #search?: { readonly number: number; readonly work: Search };

  private constructor(debug: Debugger, inputs: Data) {
    this.#debugger = debug;
    this.#inputs = inputs;
  }

  static async of(callable: Callable, exploration: Explorable): Promise<DebugSession> {
    return new DebugSession(await Debugger.of(callable, exploration), exploration.summary.inputs);
  }

  overview(): { areas: readonly MemoryArea[]; inputs: Data } {
    return { areas: this.#debugger.areas, inputs: this.#inputs };
  }

  memory(position: number, range: Parameters<Debugger['memoryAt']>[1]): { address: number; bytes: Uint8Array } {
    return { address: range.address, bytes: this.#debugger.memoryAt(position, range) };
  }

  callStack(position: number): StackFrame[] | undefined {
    return slice(this.#debugger.callStackAt(position)).value ?? undefined;
  }

  costs(): Costs | undefined {
    const { done, value: profile } = slice(this.#debugger.profile());
    if (!done) return undefined;
    const { addresses, lines, stalls } = profile;
    const cyclesBefore = new Float64Array(addresses.length + 1);
    for (const [index, { cycles }] of addresses.entries()) cyclesBefore[index + 1] = cyclesBefore[index]! + cycles;
    const costliest = lines.slice(0, COSTLIEST_LINES).filter(({ cycles }) => cycles > 0);
    return { addresses: Uint32Array.from(addresses, ({ address }) => address), cyclesBefore, costliest, stalls };
  }

  /** Of the instructions from `from` up to `to`, which come from one line. */
  rowCost(from: number, to: number, file: string, line: number): RowCost | undefined {
    const { done, value: profile } = slice(this.#debugger.profile());
    if (!done) return undefined;
    const inside = profile.addresses.filter(({ address }) => from <= address && address < to);
    return {
      executions: inside[0]?.executions ?? 0,
      cycles: inside.reduce((sum, { cycles }) => sum + cycles, 0),
      terms: inside.length === 1 ? inside[0]!.terms : [],
      lineCycles: profile.lines.find((each) => each.line === line && each.file === file)?.totalCycles,
    };
  }

  resolve(places: readonly string[]): Map<string, Set<number>> {
    return new Map(places.map((place) => [place, new Set(this.#addressesOf(place))]));
  }

  /** Goes on with the search of that number, or else gives up the one that is under way and starts it. */
  search(number: number, goal: Goal, position: number): ReturnType<Search['next']> {
    if (this.#search?.number !== number) this.#search = { number, work: this.#searching(goal, position) };
    return slice(this.#search.work);
  }

  *#searching(goal: Goal, position: number): Search {
    if ('step' in goal) return { position: yield* this.#debugger[goal.step](position) as Slices<number, undefined> };
    const addresses = goal.places?.flatMap((place) => this.#addressesOf(place));
    for (const direction of goal.directions) {
      const found = yield* this.#debugger.searcher.find({ ...goal, addresses }, position, direction);
      if (found) return found;
    }
    return undefined;
  }

  #addressesOf(place: string): number[] {
    if (!this.#addresses.has(place)) this.#addresses.set(place, addressesOf(this.#debugger.program, place));
    return this.#addresses.get(place)!;
  }
}
