// The machines of one explorer. This runs in the worker, so assembling and emulating never hold up the page.

import { Kernel, record, type Data, type MachineState, type Recording } from '../../library/index.ts';

export interface RunRequest {
  /** Catalog ids, one for each machine. They all get the same inputs. */
  readonly ids: readonly string[];
  readonly cpu: string;
  /** Fields that are left out come from the seed. */
  readonly input: Data;
  readonly seed: number;
}

/** A measure of how much a kernel accepts. */
const tolerance = ({ inputs }: Kernel): number =>
  inputs.reduce((sum, { bounds }) => sum + Number(bounds.high - bounds.low), 0);

export class Machines {
  #kernels: readonly Kernel[] = [];

  /** Runs each kernel to its end. If that cannot be done, the runs before it stay as they were. */
  async open({ ids, cpu, input, seed }: RunRequest): Promise<Recording[]> {
    const loaded = (id: string): Kernel | undefined =>
      this.#kernels.find(({ entry }) => entry.id === id && entry.cpu === cpu);
    const kernels = await Promise.all(ids.map(async (id) => loaded(id) ?? Kernel.load(id, { cpu })));
    const [strictest] = kernels.toSorted((a, b) => tolerance(a) - tolerance(b));
    const { inputs } = strictest!.valuesFor({ input, seed });
    for (const kernel of kernels) kernel.valuesFor({ input: inputs });
    this.#kernels = kernels;
    return kernels.map((kernel) => record(kernel, { input: inputs }));
  }

  seek(positions: readonly number[]): MachineState[] {
    return this.#kernels.map(({ program: { machine } }, index) => {
      machine.seek(positions[index]!);
      return machine.state();
    });
  }
}
