// Adds up the cycles spent in each kind of region, without keeping a trace.

import { CPUS } from '../../emulator/boards.ts';
import type { Program } from '../machine/index.ts';
import { Probes, type Watch } from './probes.ts';

interface Boundary extends Watch {
  /** An index into the list of kinds. */
  readonly kind: number;
  readonly isBegin: boolean;
}

export class RegionTimer {
  readonly #program: Program;
  readonly #kinds: string[] = [];
  readonly #probes: Probes<Boundary>;

  constructor(program: Program) {
    this.#program = program;
    const boundaries = program.annotations.flatMap((annotation): Boundary | [] => {
      const { statement } = annotation;
      if (statement.form !== 'begin' && statement.form !== 'end') return [];
      if (!this.#kinds.includes(statement.kind)) this.#kinds.push(statement.kind);
      const kind = this.#kinds.indexOf(statement.kind);
      return { annotation, formulas: [], type: { signed: false, bits: 32 }, kind, isBegin: statement.form === 'begin' };
    });
    this.#probes = new Probes(boundaries, CPUS[program.board.cpu].registerBits);
  }

  /** Runs the call that the program has entered. A region inside another of its kind is not counted again. */
  run(): Record<string, number> {
    const tallies = this.#kinds.map(() => ({ depth: 0, startCycle: 0, cycles: 0, wasMet: false }));
    this.#probes.run(this.#program.machine, ({ watch, cycle }) => {
      const tally = tallies[watch.kind]!;
      if (watch.isBegin) {
        if (tally.depth++ === 0) tally.startCycle = cycle;
      } else if (tally.depth > 0 && --tally.depth === 0) {
        tally.cycles += cycle - tally.startCycle;
        tally.wasMet = true;
      }
    });
    return Object.fromEntries(
      tallies.flatMap(({ cycles, wasMet }, kind) => (wasMet ? [[this.#kinds[kind]!, cycles]] : [])),
    );
  }
}
