// The machines of one explorer. This runs in the worker, so assembling and emulating never hold up the page.

import {
  Exploration,
  findBookmark,
  Kernel,
  type Bookmark,
  type Data,
  type Glimpse,
  type Recording,
  type RunOptions,
  type RunResult,
} from '../../library/index.ts';

export interface MachineChoice {
  readonly id: string;
  readonly cpu: string;
  /** By default, the CPU's first. */
  readonly board?: string;
}

export interface RunRequest {
  /** They all get the same inputs. */
  readonly machines: readonly MachineChoice[];
  /** Fields that are left out come from the seed. */
  readonly input: NonNullable<RunOptions['input']>;
  readonly seed: number;
}

/** A recording is large, so it comes only when it is not the one that came last. */
export type Sighting = Glimpse & { readonly recording?: Recording };

/** One run of a survey. */
export type Sample = Pick<RunResult, 'inputs' | 'outputs' | 'cycles' | 'correct'>;

/** A survey is of short kernels. This keeps one that never returns from holding up the worker. */
const MOST_SURVEYED_CYCLES = 100_000;

/** A measure of how much a kernel accepts. */
const tolerance = ({ inputs }: Kernel): number =>
  inputs.reduce((sum, { bounds }) => sum + Number(bounds.high - bounds.low), 0);

export class Machines {
  #kernels: readonly Kernel[] = [];
  /** What each kernel was loaded from, as JSON. */
  #choices: readonly string[] = [];
  #explorations: readonly Exploration[] = [];
  readonly #sent: Recording[] = [];
  readonly #surveyed = new Map<string, Promise<Kernel>>();

  /** Runs each kernel to its end. If that cannot be done, the runs before it stay as they were. */
  async open({ machines, input, seed }: RunRequest): Promise<void> {
    const choices = machines.map((choice) => JSON.stringify(choice));
    const kernels = await Promise.all(
      machines.map(async (choice, index) =>
        choices[index] === this.#choices[index] ? this.#kernels[index]! : Kernel.load(choice.id, choice),
      ),
    );
    const [strictest] = kernels.toSorted((a, b) => tolerance(a) - tolerance(b));
    const { inputs } = strictest!.valuesFor({ input, seed });
    for (const kernel of kernels) kernel.valuesFor({ input: inputs });
    this.#explorations = kernels.map((kernel) => new Exploration(kernel, { input: inputs }));
    this.#kernels = kernels;
    this.#choices = choices;
  }

  /** Where each machine's bookmark lies in its run. */
  find(bookmarks: readonly Bookmark[]): ReturnType<typeof findBookmark>[] {
    return this.#explorations.flatMap((run, side) => (bookmarks[side] ? findBookmark(run, bookmarks[side]) : []));
  }

  /** A position past the end of a run means its end, and a missing one its start. */
  seek(positions: readonly number[]): Sighting[] {
    return this.#explorations.map((exploration, index) => {
      const recording = exploration.recordingAt(positions[index] ?? 0);
      const glimpse = exploration.glimpseAt(Math.min(positions[index] ?? 0, recording.end.position));
      if (recording === this.#sent[index]) return glimpse;
      this.#sent[index] = recording;
      return { ...glimpse, recording };
    });
  }

  /** Runs a kernel once on each input, on a machine of its own. Steps wait meanwhile, so ask for a few at a time. */
  async survey({ id, cpu }: MachineChoice, batch: readonly Data[]): Promise<Sample[]> {
    const key = `${id} ${cpu}`;
    if (!this.#surveyed.has(key)) this.#surveyed.set(key, Kernel.load(id, { cpu }));
    const kernel = await this.#surveyed.get(key)!;
    return batch.map((input) => {
      const { inputs, outputs, cycles, correct } = kernel.run({ input, maxCycles: MOST_SURVEYED_CYCLES });
      return { inputs, outputs, cycles, correct };
    });
  }
}
