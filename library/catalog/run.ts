// One run of a catalog entry. With a user's functions in it, those are tested first and the run is compared with ours.

import type { ObjectFile } from '../elf/index.ts';
import { GuestFault, isFpga, type FPGA, type Program } from '../machine/index.ts';
import { checkMadeBy, checkOptions } from '../misuse.ts';
import { testAlone, type AloneResult } from './alone.ts';
import { CATALOG, type Entry } from './entries.ts';
import { globalsOf, Kernel, type KernelOptions, type RunOptions, type RunResult } from './kernel.ts';
import { runCircuit, type CircuitOptions, type CircuitRun } from './fpga/run-circuit.ts';
import { sourcePathsOf } from './sources.ts';

/** A function of ours that a user's has replaced. */
export type Replacement = { readonly symbol: string; readonly file: string } & (
  | (AloneResult & { readonly testedAs: string })
  /** It is no part of any kernel in the catalog, so only the whole run checks it. */
  | { readonly verdict: 'untested'; readonly problem?: undefined }
);

export interface ComparedRun extends RunResult {
  /** These four are there if anything was replaced. */
  readonly replacements?: readonly Replacement[];
  /** Of the same run with our own functions. */
  readonly originalCycles?: number;
  readonly originalRegions?: RunResult['regions'];
  /** Negative if the replacements save cycles. */
  readonly cycleChange?: number;
}

/** A signer with a wrong kernel may reject every attempt. */
const MOST_SLOWDOWN_IF_WRONG = 100;

/** Of the kernels that `entry` links, the one that is `symbol`, or else one that calls it. */
async function kernelFor(symbol: string, entry: Entry, where: KernelOptions): Promise<Kernel | undefined> {
  const paths = sourcePathsOf(entry);
  const linked = [entry, ...CATALOG].filter(
    ({ cpu, operation, source }) => cpu === entry.cpu && !operation.scheme && paths.includes(source),
  );
  const same = linked.find(({ operation }) => operation.symbol === symbol);
  if (same) return Kernel.load(same.id, where);
  for (const { id } of linked) {
    const caller = await Kernel.load(id, where);
    if (globalsOf(caller.program).includes(symbol)) return caller;
  }
  return undefined;
}

function replacedIn(original: Program, { symbols }: ObjectFile): string[] {
  const defined = symbols.filter(({ binding, section }) => binding === 'global' && section !== 'undefined');
  return globalsOf(original).filter((name) => defined.some((symbol) => symbol.name === name));
}

async function testReplacements(
  replaced: Kernel,
  original: Kernel,
  { ram }: Pick<KernelOptions, 'ram'>,
): Promise<Replacement[]> {
  const where = { board: original.board.name, ram };
  const test = async (symbol: string, file: string): Promise<Replacement> => {
    const ours = await kernelFor(symbol, original.entry, where);
    if (!ours) return { symbol, file, verdict: 'untested' };
    const alone = await ours.changed({ replace: replaced.replacements, allowUnused: true });
    return { symbol, file, testedAs: ours.entry.id, ...testAlone(alone, ours) };
  };
  return Promise.all(
    replaced.replacements.flatMap((object) =>
      replacedIn(original.program, object).map((symbol) => test(symbol, object.path)),
    ),
  );
}

const describeProblem = ({ symbol, problem }: Replacement): string => `${symbol} fails alone. ${problem}`;

/** Runs a kernel once. If it has replacements, it is correct only if they also keep their contracts. */
export async function runAndCompare(
  kernel: Kernel,
  options: RunOptions & Pick<KernelOptions, 'ram'> = {},
): Promise<ComparedRun> {
  checkMadeBy('The kernel', kernel, 'replacements', 'Kernel.load');
  checkOptions(options);
  if (kernel.replacements.length === 0) return kernel.run(options);
  const original = await Kernel.load(kernel.entry.id, { board: kernel.board.name, ram: options.ram });
  const replacements = await testReplacements(kernel, original, options);
  const { cycles: originalCycles, regions: originalRegions } = original.run({ ...options, maxCycles: undefined });
  const suspects = replacements.filter(({ problem }) => problem);
  const maxCycles = options.maxCycles ?? (suspects.length > 0 ? MOST_SLOWDOWN_IF_WRONG * originalCycles : undefined);
  try {
    const result = kernel.run({ ...options, maxCycles });
    // Two factors may cancel, which only the whole run shows.
    const broken = suspects.find(({ verdict }) => verdict !== 'scaled');
    const verdict = result.correct && broken && { correct: false, problem: describeProblem(broken) };
    const cycleChange = result.cycles - originalCycles;
    // A copy would lose `request`, which is not enumerable.
    return Object.assign(result, verdict, { replacements, originalCycles, originalRegions, cycleChange });
  } catch (error) {
    if (!(error instanceof GuestFault)) throw error;
    throw new GuestFault(error.kind, [error.message, ...suspects.map(describeProblem)].join('\n'), error.location);
  }
}

/** Loads a catalog entry and runs it once. To run it many times, keep a `Kernel`. */
export function run(id: string, options: CircuitOptions & { readonly cpu: typeof FPGA }): Promise<CircuitRun>;
export function run(id: string, options?: KernelOptions & RunOptions): Promise<ComparedRun>;
export async function run(id: string, options: KernelOptions & RunOptions = {}): Promise<ComparedRun | CircuitRun> {
  if (isFpga(checkOptions(options).cpu)) return runCircuit(id, options);
  return runAndCompare(await Kernel.load(id, options), options);
}
