// What a debugger asks of a run that is being explored. docs/debugger.md shows it in the page.

import type { SourceFrame } from '../../assembler/index.ts';
import type { Program } from '../../machine/index.ts';
import type { Slices } from '../../slices.ts';
import { Profiler, Searcher, type CallFrame, type Profile } from '../../trace/index.ts';
import type { Callable } from './function-call.ts';
import { Kernel } from '../kernel.ts';
import { memoryMapOf, type MemoryArea } from './memory-map.ts';
import type { Explorable } from './recording.ts';
import { SchemeExploration } from './scheme-exploration.ts';

export interface StackFrame extends CallFrame {
  /** The macro calls and the line at which the function stands, outermost first. */
  readonly source: readonly SourceFrame[];
}

function* profiling(program: Program): Slices<Profiler> {
  while (program.machine.run() === 'paused') yield;
  const profiler = new Profiler(program);
  while (profiler.advance() < 1) yield;
  return profiler;
}

export class Debugger {
  readonly program: Program;
  readonly areas: readonly MemoryArea[];
  readonly searcher: Searcher;
  readonly #length: number;
  #profiler?: Profiler;
  #profiling?: Slices<Profiler>;

  private constructor(callable: Callable, { summary: { end, inputs } }: Explorable, searcher: Searcher) {
    const { program, entry } = callable;
    const symbol = callable instanceof Kernel ? callable.contract.symbol : entry.id;
    const trailing = entry.operation.scheme?.trailing?.filter((name) => inputs[name] instanceof Uint8Array);
    this.program = program;
    this.areas = memoryMapOf(program, symbol, trailing);
    this.searcher = searcher;
    this.#length = end.position;
  }

  /** `exploration` is of the latest call of `callable`. */
  static async of(callable: Callable, exploration: Explorable): Promise<Debugger> {
    const { program } = callable;
    const made = new Debugger(callable, exploration, await Searcher.of(program, exploration.summary.end.position));
    if (exploration instanceof SchemeExploration) made.#profiler = exploration.profiler;
    else made.#profiling = profiling(await program.again());
    return made;
  }

  /** Of the whole run. The work is done once, and may be left and taken up again. */
  *profile(): Slices<Profile> {
    return (yield* this.#profiled()).finish();
  }

  memoryAt(
    position: number,
    { address, bytes, isInFlash }: Pick<MemoryArea, 'address' | 'bytes' | 'isInFlash'>,
  ): Uint8Array {
    if (isInFlash) {
      const home = this.program.elf.segments.find(
        (each) => each.address <= address && address < each.address + each.bytes.length,
      );
      return home?.bytes.slice(address - home.address, address - home.address + bytes) ?? new Uint8Array();
    }
    this.program.machine.seek(position);
    return this.program.machine.read(address, bytes);
  }

  /** Outermost first. */
  *callStackAt(position: number): Slices<StackFrame[]> {
    const frames = (yield* this.#profiled()).callStackAt(position);
    const { machine, sourceMap } = this.program;
    machine.seek(position);
    const { pc } = machine.state();
    return frames.map((frame, depth) => ({ ...frame, source: sourceMap.stackAt(frames[depth + 1]?.site ?? pc) }));
  }

  /** The first position after the function that is running has returned. */
  *stepOut(position: number): Slices<number> {
    const profiler = yield* this.#profiled();
    const frames = profiler.callStackAt(position);
    const depth = frames.length - 1;
    const isOpenAt = (later: number): boolean =>
      later < this.#length && profiler.callStackAt(later)[depth]?.start.position === frames[depth]!.start.position;
    if (depth < 1) return this.#length;
    let [open, closed] = [position, position + 1];
    for (; isOpenAt(closed); yield) [open, closed] = [closed, closed + 4 * (closed - open)];
    for (closed = Math.min(closed, this.#length); closed - open > 1; yield) {
      const middle = Math.floor((open + closed) / 2);
      [open, closed] = isOpenAt(middle) ? [middle, closed] : [open, middle];
    }
    return closed;
  }

  /** The position after the next instruction, and after all that it calls. */
  *stepOver(position: number): Slices<number> {
    const next = Math.min(position + 1, this.#length);
    const frame = (yield* this.#profiled()).callStackAt(next).at(-1);
    return frame?.start.position === next && frame.entry !== 'tail-call' ? yield* this.stepOut(next) : next;
  }

  *#profiled(): Slices<Profiler> {
    while (!this.#profiler) {
      const step = this.#profiling!.next();
      if (step.done) this.#profiler = step.value;
      else yield;
    }
    return this.#profiler;
  }
}
