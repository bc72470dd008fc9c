// The machines of one explorer. This runs in the worker, so assembling and emulating never hold up the page.

import {
  Exploration,
  findBookmark,
  Kernel,
  SchemeExploration,
  type Bookmark,
  type Callable,
  type CallOptions,
  type Chart,
  type CycleWindow,
  type Data,
  type Explorable,
  type Glimpse,
  type PackedRecording,
  type RunOptions,
  type RunResult,
  type SchemeProgress,
  type Slices,
  type Window,
} from '../../library/index.ts';
import type { DebugSession } from '../debugger/session.ts';
import type { Work } from '../workbench/work/work.ts';
import { advanceFor } from './time-slice.ts';
import { parcelOf, type Parcel } from './wire.ts';

export interface MachineChoice extends CallOptions {
  readonly id: string;
  readonly cpu: string;
  /** By default, the CPU's first. */
  readonly board?: string;
  /** Edits of the kernel. If it has a call, it is instead a user's own files, and `id` names their function. */
  readonly work?: Work;
}

export interface RunRequest {
  /** They all get the same inputs. */
  readonly machines: readonly MachineChoice[];
  /** Fields that are left out come from the seed. */
  readonly input: NonNullable<RunOptions['input']>;
  readonly seed: number;
}

/** A recording is large, so it comes only when it is not the one that came last. */
export type Sighting = Glimpse & { readonly parcel?: Parcel };

/** One run of a survey. */
export type Sample = Pick<RunResult, 'inputs' | 'outputs' | 'cycles' | 'correct'>;

/** A survey is of short kernels. This keeps one that never returns from holding up the worker. */
const MOST_SURVEYED_CYCLES = 100_000;

/** How long a cancellation may have to wait. */
const SLICE_MILLISECONDS = 60;

/** A measure of how much a kernel accepts. */
const tolerance = ({ inputs }: Kernel): number =>
  inputs.reduce((sum, { bounds }) => sum + Number(bounds.high - bounds.low), 0);

async function load(choice: MachineChoice, seed: number): Promise<Callable> {
  if (!choice.work) return Kernel.load(choice.id, choice);
  return (await import('../workbench/judge/build.ts')).build(choice, choice.work, seed);
}

/** What the strictest of the kernels makes of a request, which all of them must accept. */
function sharedInputs(loaded: readonly Callable[], { input, seed }: RunRequest): Data {
  const kernels = loaded.filter((each) => each instanceof Kernel);
  const [strictest] = kernels.toSorted((a, b) => tolerance(a) - tolerance(b));
  const inputs = strictest?.valuesFor({ input, seed }).inputs ?? {};
  for (const kernel of kernels) kernel.valuesFor({ input: inputs });
  return inputs;
}

export class Machines {
  #kernels: readonly Callable[] = [];
  /** What each kernel was loaded from. */
  #choices: readonly MachineChoice[] = [];
  #explorations: readonly Explorable[] = [];
  #opening?: Slices<void, SchemeProgress>;
  #sent: PackedRecording[] = [];
  #sessions: Promise<DebugSession>[] = [];
  readonly #surveyed = new Map<string, Promise<Callable>>();

  /** Begins to run each kernel, as `advance` does. Until they have all ended, the runs before stay as they were. */
  async open(request: RunRequest): Promise<SchemeProgress | undefined> {
    const { machines, seed } = request;
    // A scheme's run may be given up half way, so it must not take the machine of the run before. A user's own function
    // takes the seed as it is loaded.
    const canReuse = (choice: MachineChoice, side: number): boolean =>
      JSON.stringify(choice) === JSON.stringify(this.#choices[side]) &&
      !this.#kernels[side]!.entry.operation.scheme &&
      !choice.work?.call;
    if (!machines.every(canReuse)) this.#surveyed.clear();
    const kernels = await Promise.all(
      machines.map(async (choice, side) => (canReuse(choice, side) ? this.#kernels[side]! : load(choice, seed))),
    );
    this.#opening = this.#explore(kernels, machines, sharedInputs(kernels, request));
    return this.advance();
  }

  /** Runs for a moment. Says how far it has got, or nothing once the runs have ended. */
  advance(): SchemeProgress | undefined {
    return (this.#opening && advanceFor(SLICE_MILLISECONDS, this.#opening).value) ?? undefined;
  }

  /** Gives up the runs that have not ended. */
  cancel(): void {
    this.#opening = undefined;
  }

  /** Frees the runs' memory now, rather than whenever the page's proxy is collected. */
  close(): void {
    this.cancel();
    [this.#kernels, this.#choices, this.#explorations, this.#sent, this.#sessions] = [[], [], [], [], []];
  }

  *#explore(kernels: Callable[], choices: readonly MachineChoice[], input: Data): Slices<void, SchemeProgress> {
    const explorations: Explorable[] = [];
    for (const [side, kernel] of kernels.entries()) {
      const { buffers, stack, maxCycles } = choices[side]!;
      const options = { input, buffers, stack, maxCycles };
      if (!(kernel instanceof Kernel)) explorations.push(yield* Exploration.open(kernel, options));
      else if (kernel.entry.operation.scheme) explorations.push(yield* SchemeExploration.open(kernel, options));
      else explorations.push(new Exploration(kernel, options));
    }
    [this.#kernels, this.#choices, this.#explorations, this.#sessions] = [kernels, choices, explorations, []];
  }

  /** Of the first machine, if that runs a whole scheme. */
  chart(window: CycleWindow, pixels: number): Chart | undefined {
    const [first] = this.#explorations;
    return first instanceof SchemeExploration ? first.chart(window, pixels) : undefined;
  }

  excerpt(side: number, window: Window): PackedRecording {
    return this.#explorations[side]!.excerpt(window);
  }

  /** The debugger's code is loaded only when this is first called. */
  async debug(side: number, name: keyof DebugSession, args: readonly unknown[]): Promise<unknown> {
    const [kernel, exploration] = [this.#kernels[side]!, this.#explorations[side]!];
    this.#sessions[side] ??= import('../debugger/session.ts').then((code) => code.DebugSession.of(kernel, exploration));
    const session = await this.#sessions[side];
    return (session[name] as (...args: unknown[]) => unknown).call(session, ...args);
  }

  /** Where each machine's bookmark lies in its run. */
  find(bookmarks: readonly Bookmark[]): ReturnType<typeof findBookmark>[] {
    return this.#explorations.flatMap((run, side) => (bookmarks[side] ? findBookmark(run, bookmarks[side]) : []));
  }

  /** A position past the end of a run means its end, and a missing one its start. */
  seek(positions: readonly number[], knownListings: readonly number[]): Sighting[] {
    return this.#explorations.map((exploration, index) => {
      const recording = exploration.packedAt(positions[index] ?? 0);
      const glimpse = exploration.glimpseAt(Math.min(positions[index] ?? 0, recording.end.position));
      if (recording === this.#sent[index]) return glimpse;
      this.#sent[index] = recording;
      return { ...glimpse, parcel: parcelOf(recording, knownListings) };
    });
  }

  /** Runs a kernel once on each input, on a machine of its own. Steps wait meanwhile, so ask for a few at a time. */
  async survey({ id, cpu }: MachineChoice, batch: readonly Data[]): Promise<Sample[]> {
    const key = `${id} ${cpu}`;
    // If it is on screen, it is surveyed with its board and its edits.
    const choice = this.#choices.find((each) => each.id === id && each.cpu === cpu) ?? { id, cpu };
    if (!this.#surveyed.has(key)) this.#surveyed.set(key, load(choice, 1));
    const kernel = (await this.#surveyed.get(key)) as Kernel;
    return batch.map((input) => {
      const { inputs, outputs, cycles, correct } = kernel.run({ input, maxCycles: MOST_SURVEYED_CYCLES });
      return { inputs, outputs, cycles, correct };
    });
  }
}
