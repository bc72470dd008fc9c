// Records a run as a trace of steps, regions and values.

import { CPUS } from '../../emulator/boards.ts';
import type { Program } from '../machine/index.ts';
import { STEP } from './logs.ts';
import type { Steps, Window } from './model.ts';
import type { Mark, PackedTrace } from './packed.ts';
import { Probes, type Hit } from './probes.ts';
import { markOf, takeValue, watchesOf, type TraceWatch } from './watches.ts';

function stepsOf(logs: readonly Uint32Array[], firstCycle: number): Steps {
  const count = logs.reduce((sum, log) => sum + log.length / STEP.words, 0);
  const [addresses, reads, writes] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const dataAddresses = new Uint32Array(count);
  const [loadedBytes, storedBytes] = [new Uint8Array(count), new Uint8Array(count)];
  const cycles = new Float64Array(count + 1).fill(firstCycle, 0, 1);
  let step = 0;
  for (const log of logs) {
    for (let offset = 0; offset < log.length; offset += STEP.words, step++) {
      addresses[step] = log[offset + STEP.address]!;
      cycles[step + 1] = cycles[step]! + log[offset + STEP.cycles]!;
      reads[step] = log[offset + STEP.reads]!;
      writes[step] = log[offset + STEP.writes]!;
      dataAddresses[step] = log[offset + STEP.dataAddress]!;
      loadedBytes[step] = log[offset + STEP.sizes]! & 0xffff;
      storedBytes[step] = log[offset + STEP.sizes]! >>> 16;
    }
  }
  return { addresses, reads, writes, dataAddresses, loadedBytes, storedBytes, cycles };
}

/** A scheme has thousands of annotations, and is traced anew at most seeks, so keep one of these for each program. */
export class Tracer {
  readonly #program: Program;
  readonly #watches: readonly TraceWatch[];
  readonly #probes: Probes<TraceWatch>;
  readonly #marks: Mark[] = [];
  /** Unrolled code has the same annotation in thousands of places, which all get one number. */
  readonly #markNumbers = new Map<string, number>();

  constructor(program: Program) {
    this.#program = program;
    this.#watches = watchesOf(program.annotations);
    this.#probes = new Probes(this.#watches, CPUS[program.board.cpu].registerBits);
  }

  /**
   * Traces the call that the program has entered: all of it, or a window, whose positions then count from its start.
   * Regions and function entries from before the window are unknown to its trace.
   */
  record({ from, to }: Window = { from: 0, to: Infinity }): PackedTrace {
    const { machine } = this.#program;
    const [passings, keys, values, logs]: [number[], number[], bigint[], Uint32Array[]] = [[], [], [], []];
    const note = (hit: Hit<TraceWatch>): void => {
      const { annotation, formulas, scope } = hit.watch;
      if ('kind' in annotation.statement) {
        for (const formula of formulas) keys.push(Number(hit.evaluate(formula, scope.argument)));
      } else {
        const value = takeValue(hit);
        if (value === undefined) return;
        values.push(value);
      }
      passings.push((hit.watch.mark ??= this.#numberOf(markOf(hit.watch))), hit.position - from);
    };
    for (const { scope } of this.#watches) if (scope.size > 0) scope.clear();
    machine.seek(from);
    const { cycles } = machine.state();
    this.#probes.run(machine, note, { until: to, onSteps: (log) => logs.push(log.slice()) });
    return { steps: stepsOf(logs, cycles), marks: this.#marks, passings, keys, values };
  }

  #numberOf(mark: Mark): number {
    const text = JSON.stringify(mark, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part));
    if (!this.#markNumbers.has(text)) this.#markNumbers.set(text, this.#marks.push(mark) - 1);
    return this.#markNumbers.get(text)!;
  }
}
