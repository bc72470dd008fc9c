// Finds the next or the previous moment at which a run reaches an address, touches some memory or writes a register.

import { MOST_WATCHES, SLICE_INSTRUCTIONS, type Machine, type Program } from '../../machine/index.ts';
import type { Slices } from '../../slices.ts';
import { PROBE_HIT_WORDS, STEP } from '../logs.ts';
import type { Window } from '../model.ts';
import type { Direction, Found, SearchProgress, Wanted, Watchpoint } from './model.ts';

type Search = Slices<Found | undefined, SearchProgress>;

/** As much as the emulator can look for in one go. */
interface Pass {
  readonly record: (machine: Machine) => void;
  /** In the logs of a run that began at `origin`. */
  readonly hitsIn: (machine: Machine, origin: number) => Found[];
}

/** In instructions. To look backwards, a search runs forwards through ever longer stretches. */
const FIRST_STRETCH = 1 << 16;
/** Each stretch is first sought from a checkpoint, so a long run has no more than about this many. */
const MOST_STRETCHES = 32;
const ACCESSES = { read: 1, write: 2 };

/** Probes and watches barely slow a run. `first` is the index of the first of these watchpoints among all. */
function probing(addresses: readonly number[], watchpoints: readonly Watchpoint[], first: number): Pass {
  return {
    record(machine) {
      machine.record(Uint32Array.from(addresses.flatMap((address) => [address, 0, 0])), false);
      machine.watch(Uint32Array.from(watchpoints.flatMap(({ address, bytes, on }) => [address, bytes, ACCESSES[on]])));
    },
    hitsIn(machine, origin) {
      const log = machine.logs().probes;
      return Array.from({ length: log.length / PROBE_HIT_WORDS }, (_, hit) => {
        const [watch, position] = [
          log[hit * PROBE_HIT_WORDS]! - addresses.length,
          origin + log[hit * PROBE_HIT_WORDS + 1]!,
        ];
        // An access is logged after its instruction.
        return watch < 0 ? { position } : { position: position - 1, watchpoint: first + watch };
      });
    },
  };
}

/** This needs step logs, which are some forty times slower, but a register is seldom left alone for long. */
function writing(register: number): Pass {
  return {
    record: (machine) => machine.record(new Uint32Array(), true),
    hitsIn(machine, origin) {
      const log = machine.logs().steps;
      const hits = [];
      for (let step = 0; step < log.length / STEP.words; step++) {
        if ((log[step * STEP.words + STEP.writes]! >>> register) & 1) hits.push({ position: origin + step });
      }
      return hits;
    },
  };
}

function passesFor({ addresses = [], watchpoints = [], register }: Wanted): Pass[] {
  const count = Math.max(Math.ceil(watchpoints.length / MOST_WATCHES), Math.min(addresses.length, 1));
  const passes = Array.from({ length: count }, (_, pass) => {
    const first = pass * MOST_WATCHES;
    return probing(pass === 0 ? addresses : [], watchpoints.slice(first, first + MOST_WATCHES), first);
  });
  return register === undefined ? passes : [...passes, writing(register)];
}

/** Its searches share one machine, so starting one gives up any other. */
export class Searcher {
  readonly #machine: Machine;
  readonly #length: number;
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
    let found: Found | undefined;
    for (const pass of passesFor(wanted)) {
      const nearer =
        direction === 'forwards'
          ? yield* this.#scan(pass, { from: position + 1, to: found?.position ?? this.#length }, direction)
          : yield* this.#scanBack(pass, { from: (found?.position ?? -1) + 1, to: Math.min(position, this.#length) });
      found = nearer ?? found;
    }
    return found;
  }

  *#scanBack(pass: Pass, window: Window): Search {
    const longest = Math.max(Math.ceil(this.#length / MOST_STRETCHES), SLICE_INSTRUCTIONS);
    for (let [to, length] = [window.to, FIRST_STRETCH]; to > window.from; length = Math.min(4 * length, longest)) {
      const from = Math.max(to - length, window.from);
      const found = yield* this.#scan(pass, { from, to }, 'backwards');
      if (found) return found;
      to = from;
    }
    return undefined;
  }

  /** The first hit in a window, or the last. Of two at one instruction, the one that was logged first. */
  *#scan(pass: Pass, { from, to }: Window, direction: Direction): Search {
    if (from >= to) return undefined;
    const machine = this.#machine;
    const sign = direction === 'forwards' ? 1 : -1;
    let found: Found | undefined;
    yield* this.#seek(from);
    pass.record(machine);
    for (let at = from; at < to; at = machine.state().instructions) {
      machine.run(Math.min(to - at, SLICE_INSTRUCTIONS));
      for (const hit of pass.hitsIn(machine, at)) {
        if (hit.position < to && (!found || sign * hit.position < sign * found.position)) found = hit;
      }
      if (found && direction === 'forwards') break;
      yield { reached: direction === 'forwards' ? at : to - (at - from) };
    }
    this.#furthest = Math.max(this.#furthest, machine.state().instructions);
    return found;
  }

  *#seek(position: number): Slices<void, SearchProgress> {
    while (this.#furthest + SLICE_INSTRUCTIONS < position) {
      this.#machine.seek((this.#furthest += SLICE_INSTRUCTIONS));
      yield { reached: position };
    }
    this.#machine.seek(position);
  }
}
