// Finds the next or the previous moment at which a run reaches an address, touches some memory or writes a register.
//
// Addresses are probes, which barely slow a run. The rest needs step logs, which are some forty times slower, so each
// segment of the run leaves a footprint when it is first logged, and is logged again only if it may hold what is wanted.

import type { Machine, Program } from '../../machine/index.ts';
import type { Slices } from '../../slices.ts';
import type { Window } from '../model.ts';
import { PROBE_HIT_WORDS, STEP } from '../logs.ts';
import { Footprint } from './footprint.ts';
import type { Direction, Found, SearchProgress, Wanted } from './model.ts';

type Search = Slices<Found | undefined, SearchProgress>;

/** In instructions: the least distance between the emulator's checkpoints, so that each segment starts at or near one. */
const SEGMENT = 1 << 20;
/** A search that has logged this many segments in vain looks for a likely answer before it goes on. */
const SEGMENTS_BEFORE_GUESSING = 4;
const NO_PROBES = new Uint32Array();

/** The parts of a window that each lie in one segment, the nearest first. */
function segmentsOf({ from, to }: Window, direction: Direction): Window[] {
  const parts = [];
  for (let start = from; start < to; start = parts.at(-1)!.to) {
    parts.push({ from: start, to: Math.min(start - (start % SEGMENT) + SEGMENT, to) });
  }
  return direction === 'forwards' ? parts : parts.reverse();
}

/** The nearest wanted instruction in a step log that starts at `origin`. */
function findIn(log: Uint32Array, origin: number, wanted: Wanted, direction: Direction): Found | undefined {
  const { watchpoints = [], register } = wanted;
  const registerBit = register === undefined ? 0 : 1 << register;
  const stride = direction === 'forwards' ? STEP.words : -STEP.words;
  for (let step = stride > 0 ? 0 : log.length + stride; step >= 0 && step < log.length; step += stride) {
    if (log[step + STEP.writes]! & registerBit) return { position: origin + step / STEP.words };
    const sizes = log[step + STEP.sizes]!;
    if (sizes === 0) continue;
    const first = log[step + STEP.dataAddress]!;
    for (let watchpoint = 0; watchpoint < watchpoints.length; watchpoint++) {
      const { address, bytes, on } = watchpoints[watchpoint]!;
      const size = on === 'read' ? sizes & 0xffff : sizes >>> 16;
      if (size > 0 && first < address + bytes && address < first + size)
        return { position: origin + step / STEP.words, watchpoint };
    }
  }
  return undefined;
}

/** Its searches share one machine, so starting one gives up any other. */
export class Searcher {
  readonly #machine: Machine;
  readonly #length: number;
  readonly #footprints = new Map<number, Footprint>();
  /** There are checkpoints up to here. */
  #furthest = 0;

  private constructor(machine: Machine, length: number) {
    this.#machine = machine;
    this.#length = length;
  }

  /** Searches the first `length` instructions of the call that `program` has entered, on a machine of its own. */
  static async of(program: Program, length: number): Promise<Searcher> {
    return new Searcher((await program.again()).machine, length);
  }

  /** The nearest wanted instruction, other than the one that is next at `position`. */
  *find(wanted: Wanted, position: number, direction: Direction): Search {
    const { addresses = [], watchpoints = [], register } = wanted;
    const isForwards = direction === 'forwards';
    const from = isForwards ? position + 1 : 0;
    const to = isForwards ? this.#length : Math.min(position, this.#length);
    const arrival = addresses.length > 0 ? yield* this.#findArrival(addresses, { from, to }, direction) : undefined;
    if (watchpoints.length === 0 && register === undefined) return arrival;
    const nearer = isForwards ? { from, to: arrival?.position ?? to } : { from: (arrival?.position ?? -1) + 1, to };
    return (yield* this.#findUse(wanted, nearer, direction)) ?? arrival;
  }

  /** Logs all that has not been logged, from `position` outwards. Any search then takes only a moment. */
  *prepare(position: number): Slices<void, SearchProgress> {
    const parts = segmentsOf({ from: 0, to: this.#length }, 'forwards');
    parts.sort((a, b) => Math.abs(a.from - position) - Math.abs(b.from - position));
    for (const part of parts) if (!this.#footprintOf(part)) yield* this.#log({}, part, 'forwards');
  }

  /** A run goes only forwards, so to look backwards it tries ever longer stretches. */
  *#findArrival(addresses: readonly number[], window: Window, direction: Direction): Search {
    const probes = Uint32Array.from(addresses.flatMap((address) => [address, 0, 0]));
    if (direction === 'forwards') return yield* this.#probe(probes, window, direction);
    for (let [to, length] = [window.to, SEGMENT / 16]; to > 0; [to, length] = [to - length, 4 * length]) {
      const found = yield* this.#probe(probes, { from: Math.max(to - length, 0), to }, direction);
      if (found) return found;
    }
    return undefined;
  }

  *#probe(probes: Uint32Array, { from, to }: Window, direction: Direction): Search {
    const machine = this.#machine;
    let found: Found | undefined;
    if (from >= to) return undefined;
    yield* this.#seek(from);
    machine.record(probes, false);
    for (let at = from; at < to; at = machine.state().instructions) {
      machine.run(Math.min(to - at, SEGMENT));
      const log = machine.logs().probes;
      for (let hit = 0; hit < log.length && at + log[hit + 1]! < to; hit += PROBE_HIT_WORDS) {
        found = { position: at + log[hit + 1]! };
        if (direction === 'forwards') return found;
      }
      yield { reached: direction === 'forwards' ? at : to - (at - from) };
    }
    return found;
  }

  *#findUse(wanted: Wanted, window: Window, direction: Direction): Search {
    const parts = segmentsOf(window, direction);
    const mayGuess = wanted.watchpoints?.every(({ on }) => on === 'write') && wanted.register === undefined;
    let likely: SearchProgress['likely'];
    let logged = 0;
    for (const [index, part] of parts.entries()) {
      if (this.#footprintOf(part)?.mayHold(wanted) === false) continue;
      if (logged++ === SEGMENTS_BEFORE_GUESSING && mayGuess) {
        likely = (yield* this.#guess(wanted, parts.slice(index), direction)) ?? null;
      }
      const found = yield* this.#log(wanted, part, direction, likely);
      if (found) return found;
    }
    return undefined;
  }

  /** Logs only the nearest part that ends with other bytes than it began with. */
  *#guess(wanted: Wanted, parts: readonly Window[], direction: Direction): Search {
    const bytesAt = (position: number): string => {
      this.#machine.seek(position);
      return wanted.watchpoints!.map(({ address, bytes }) => this.#machine.read(address, bytes)).join();
    };
    for (const part of parts) {
      yield* this.#seek(part.from);
      if (bytesAt(part.from) !== bytesAt(part.to)) return yield* this.#log(wanted, part, direction);
      yield { reached: direction === 'forwards' ? parts[0]!.from : parts[0]!.to };
    }
    return undefined;
  }

  *#log(wanted: Wanted, part: Window, direction: Direction, likely?: SearchProgress['likely']): Search {
    const [machine, { from, to }] = [this.#machine, part];
    const isWhole = from % SEGMENT === 0 && (to % SEGMENT === 0 || to === this.#length);
    const footprint = isWhole && !this.#footprintOf(part) ? new Footprint(machine.board) : undefined;
    let found: Found | undefined;
    yield* this.#seek(from);
    machine.record(NO_PROBES, true);
    for (let at = from; at < to; at = machine.state().instructions) {
      machine.run(to - at);
      const log = machine.logs().steps;
      footprint?.add(log);
      if (footprint?.mayHold(wanted) !== false) found = findIn(log, at, wanted, direction) ?? found;
      if (found && direction === 'forwards') return found;
      yield { reached: direction === 'forwards' ? at : to, likely };
    }
    if (footprint) this.#footprints.set(from / SEGMENT, footprint);
    return found;
  }

  #footprintOf({ from }: Window): Footprint | undefined {
    return this.#footprints.get(Math.floor(from / SEGMENT));
  }

  *#seek(position: number): Slices<void, SearchProgress> {
    while (this.#furthest + SEGMENT < position) {
      this.#machine.seek((this.#furthest += SEGMENT));
      yield { reached: position };
    }
    this.#machine.seek(position);
  }
}
