// Adds up the cycles spent in each kind of region, without keeping a trace.

import { CPUS } from '../../emulator/boards.ts';
import type { Annotation } from '../assembler/index.ts';
import type { Program } from '../machine/index.ts';
import type { Slices } from '../slices.ts';
import type { Moment } from './model.ts';
import { Probes, type Watch } from './probes.ts';

/** An annotation that a run has passed. A `let` comes with its value. */
export interface Passing extends Moment {
  readonly statement: Annotation['statement'];
  readonly value?: bigint;
}

interface Boundary extends Watch {
  /** An index into the list of kinds, or -1 for a `let`. */
  readonly kind: number;
}

export class RegionTimer {
  readonly #program: Program;
  readonly #kinds: string[] = [];
  readonly #probes: Probes<Boundary>;

  /** `names` are the kinds of region and the `let`s to watch. By default, those are all regions and no `let`. */
  constructor(program: Program, names?: readonly string[]) {
    this.#program = program;
    const boundaries = (names ? program.annotationsNamed(names) : program.annotations).flatMap(
      (annotation): Boundary | [] => {
        const { statement } = annotation;
        if (statement.form === 'let' && names?.includes(statement.name))
          return { annotation, formulas: [statement.value], type: statement.type, kind: -1 };
        if (statement.form !== 'begin' && statement.form !== 'end') return [];
        if (names && !names.includes(statement.kind)) return [];
        if (!this.#kinds.includes(statement.kind)) this.#kinds.push(statement.kind);
        return {
          annotation,
          formulas: [],
          type: { signed: false, bits: 32 },
          kind: this.#kinds.indexOf(statement.kind),
        };
      },
    );
    this.#probes = new Probes(boundaries, CPUS[program.board.cpu].registerBits);
  }

  /** Runs the call that the program has entered. A region inside another of its kind is not counted again. */
  *running(onPass?: (passing: Passing) => void): Slices<Record<string, number>> {
    const tallies = this.#kinds.map(() => ({ depth: 0, startCycle: 0, cycles: 0, wasMet: false }));
    yield* this.#probes.running(this.#program.machine, ({ watch, position, cycle, evaluate }) => {
      const { statement } = watch.annotation;
      onPass?.({ statement, position, cycle, value: watch.formulas[0] && evaluate(watch.formulas[0], () => 0n) });
      const tally = tallies[watch.kind];
      if (!tally) return;
      if (statement.form === 'begin') {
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
