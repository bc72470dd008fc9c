// Runs a program again under the emulator's profiler, and then answers for any moment or window of that run.

import { enterFunction, isEnding, Program, type CallResult } from '../../machine/index.ts';
import { checkMadeBy, checkOptions } from '../../misuse.ts';
import { countUpTo, type Moment } from '../model.ts';
import { Functions } from './functions.ts';
import type { CallFrame, CycleWindow, Profile, Timeline } from './model.ts';
import { framesOf, timelineOf, treeRows } from './tables.ts';
import { totalsOf } from './totals.ts';

/** The call stack at one moment. The emulator's checkpoints do not hold it. */
interface Mark extends Moment {
  readonly frames: Float64Array;
}

const USUAL_GRAINS = 4096;
const MOST_MARKS = 4096;
const FIRST_MARK_INTERVAL = 50_000;
const NO_PROBES = new Uint32Array();
const NO_WINDOW: CycleWindow = { from: 0, to: 0 };

const grainOf = ({ from, to }: CycleWindow, grains: number): number => Math.max(Math.ceil((to - from) / grains), 1);

function beginProfile(
  { machine }: Program,
  { starts }: Functions,
  { from, to }: CycleWindow,
  grain: number,
  frames: Iterable<number>,
): void {
  machine.record(NO_PROBES, false);
  machine.profile(Float64Array.from([from, to, grain, starts.length, ...starts, ...frames]));
}

/** Runs the call that `program` has entered to each of these positions, in rising order, with no need to finish it. */
export function callStacksAt(program: Program, positions: readonly number[]): { pc: number; frames: CallFrame[] }[] {
  const { machine } = program;
  const functions = new Functions(program);
  beginProfile(program, functions, NO_WINDOW, 1, []);
  return positions.map((position) => {
    const left = (): number => position - machine.state().instructions;
    while (left() > 0 && !isEnding(machine.run(Math.min(left(), FIRST_MARK_INTERVAL))));
    return { pc: machine.state().pc, frames: framesOf(machine, functions) };
  });
}

export class Profiler {
  readonly #program: Program;
  readonly #functions: Functions;
  readonly #whole: CycleWindow;
  readonly #grain: number;
  readonly #end: Moment;
  readonly #stackBytes: number;
  readonly #marks: Mark[] = [];
  readonly #markInterval: number;
  #profile?: Profile;

  /** The program's machine must be at the end of its run, and belongs to the profiler until `finish` has returned. */
  constructor(program: Program, grains: number = USUAL_GRAINS) {
    checkMadeBy('The program', program, 'machine', 'load');
    const { machine } = program;
    const { instructions, cycles, stackBytes } = machine.state();
    this.#program = program;
    this.#functions = new Functions(program);
    this.#end = { position: instructions, cycle: cycles };
    this.#stackBytes = stackBytes;
    this.#markInterval = Math.max(Math.ceil(instructions / MOST_MARKS), FIRST_MARK_INTERVAL);
    machine.seek(0);
    this.#whole = { from: machine.state().cycles, to: cycles };
    this.#grain = grainOf(this.#whole, grains);
    this.#begin(this.#whole, this.#grain);
    this.#mark();
  }

  /** Profiles a few milliseconds' worth. Returns the share of the run that has been done, which is 1 at its end. */
  advance(): number {
    const left = (): number => this.#end.position - this.#marks.at(-1)!.position;
    if (left() > 0) {
      this.#program.machine.run(Math.min(this.#markInterval, left()));
      this.#mark();
    }
    return left() > 0 ? 1 - left() / this.#end.position : 1;
  }

  /** Of the whole run, as far as `advance` has got. */
  timelineSoFar(): Timeline {
    return this.#profile?.timeline ?? timelineOf(this.#program.machine, this.#functions, this.#whole, this.#grain);
  }

  finish(): Profile {
    if (this.#profile) return this.#profile;
    while (this.advance() < 1);
    const { machine } = this.#program;
    for (const { address } of treeRows(machine)) this.#functions.add(address);
    return (this.#profile = {
      ...totalsOf(this.#program, this.#functions),
      stackBytes: this.#stackBytes,
      timeline: this.timelineSoFar(),
    });
  }

  /** The name of the function that holds an address. */
  functionAt(address: number): string {
    return this.#functions.nameAt(address);
  }

  /** Outermost first. It leaves the machine at `position`. */
  callStackAt(position: number): CallFrame[] {
    this.finish();
    const target = Math.min(position, this.#end.position);
    const mark = this.#resume(target, (each) => each.position, NO_WINDOW, 1);
    this.#runTo(target, mark.position);
    const frames = framesOf(this.#program.machine, this.#functions);
    // A call's last return leads out of the program.
    return frames.filter(({ start }) => start.position < this.#end.position || start.position === 0);
  }

  /** Runs a window again, to see it in about this many grains. The time that it takes grows with the window. */
  timeline(wanted: CycleWindow, grains: number): Timeline {
    const overview = this.finish().timeline;
    const window = {
      from: Math.max(Math.floor(wanted.from), overview.from),
      to: Math.min(Math.ceil(wanted.to), overview.to),
    };
    const grain = grainOf(window, grains);
    const mark = this.#resume(window.from, (each) => each.cycle, window, grain);
    // A call that is still open a whole grain of the overview later is long enough to be in that, with its end.
    const beyond = Math.ceil((window.to - overview.from) / overview.grain) + 1;
    const last = overview.positions[beyond] ?? this.#end.position;
    this.#runTo(last, mark.position);
    const timeline = timelineOf(this.#program.machine, this.#functions, window, grain);
    const spans = timeline.spans.map((span) => {
      if (span.end.position < last || span.calls > 1) return span;
      const isSame = ({ depth, start }: typeof span): boolean =>
        depth === span.depth && start.position === span.start.position;
      return overview.spans.find(isSame) ?? span;
    });
    return { ...timeline, spans };
  }

  #begin(window: CycleWindow, grain: number, frames: Iterable<number> = []): void {
    beginProfile(this.#program, this.#functions, window, grain, frames);
  }

  #mark(): void {
    const { machine } = this.#program;
    const { instructions, cycles } = machine.state();
    this.#marks.push({ position: instructions, cycle: cycles, frames: machine.profileTable('frames') });
  }

  /** Starts a profile at the last mark that is not past `moment`. */
  #resume(moment: number, momentOf: (mark: Mark) => number, window: CycleWindow, grain: number): Mark {
    const mark = this.#marks[Math.max(countUpTo(this.#marks, moment, momentOf) - 1, 0)]!;
    this.#program.machine.seek(mark.position);
    this.#begin(window, grain, mark.frames);
    return mark;
  }

  #runTo(position: number, now: number): void {
    const { machine } = this.#program;
    for (let at = now; at < position; at = machine.state().instructions) {
      machine.run(Math.min(position - at, this.#markInterval));
    }
  }
}

/**
 * Where the cycles went: in a call, or in whatever a program ran last, be that a call, a kernel or firmware.
 * A run that ended in a fault is profiled up to it. `onProgress` gets the share that has been done.
 */
export function profile(subject: Program | Pick<CallResult, 'request'>, onProgress?: (share: number) => void): Profile {
  if (!(subject instanceof Program)) checkMadeBy('What is profiled', subject, 'request', 'load, call or run');
  checkOptions({ onProgress });
  const program = subject instanceof Program ? subject : subject.request.program;
  if (!(subject instanceof Program)) enterFunction(subject.request);
  program.machine.finish();
  const profiler = new Profiler(program);
  for (let share = 0; share < 1; share = profiler.advance()) onProgress?.(share);
  return profiler.finish();
}
