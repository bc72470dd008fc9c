// Running a catalog entry with replacements given by path. It stands apart so that `call` need not load the catalog.

import {
  Kernel,
  runAndCompare,
  runCircuit,
  type CircuitOptions,
  type CircuitRun,
  type ComparedRun,
  type KernelOptions,
  type RunOptions,
} from '../catalog/index.ts';
import { isFpga, type FPGA } from '../machine/index.ts';
import { checkOptions } from '../misuse.ts';
import { fromDisk, opened } from './load.ts';

export interface PathRunOptions extends Omit<KernelOptions, 'replace'>, RunOptions {
  /** Files whose global symbols are linked in place of the entry's. The entry's contract still applies. */
  readonly replace?: readonly (NonNullable<KernelOptions['replace']>[number] | string | URL)[];
}

export function loadKernel(id: string, options: PathRunOptions): Promise<Kernel> {
  return Kernel.load(id, { ...options, ...fromDisk(options), replace: options.replace?.map(opened) });
}

/** Loads a catalog entry and runs it once. To run it many times, keep a `Kernel`. */
export function run(id: string, options: CircuitOptions & { readonly cpu: typeof FPGA }): Promise<CircuitRun>;
export function run(id: string, options?: PathRunOptions): Promise<ComparedRun>;
export async function run(id: string, options: PathRunOptions = {}): Promise<ComparedRun | CircuitRun> {
  if (isFpga(checkOptions(options).cpu)) return runCircuit(id, options);
  return runAndCompare(await loadKernel(id, options), options);
}
