// Whole schemes with an edited kernel in them.

import {
  CATALOG,
  findEntry,
  hashOf,
  Kernel,
  loadSources,
  sourcePathsOf,
  type Entry,
  type RunResult,
} from '../../../library/index.ts';
import type { MachineChoice } from '../../runner/machines.ts';
import { editedKernel, optionsWith, originalKernel } from './build.ts';
import { cycleLimitFor } from './kernel.ts';
import { problemOf, type Problem } from './problems.ts';
import type { Work } from '../work/work.ts';

type Figures = Pick<RunResult, 'cycles' | 'stackBytes' | 'flashBytes' | 'regions' | 'problem'>;

export interface SchemeVerdict {
  readonly original: Figures;
  readonly edited?: Figures;
  /** Why the scheme could not be built or run with the edit. */
  readonly problem?: Problem;
  /** The edit leaves the scheme's program as it was, byte for byte. */
  readonly isSame?: boolean;
}

const assemblyOf = (entry: Entry): string[] => sourcePathsOf(entry).filter((path) => path.endsWith('.S'));

/** It links another variant of the kernel, in whose place this one can stand with no further files. */
function linksSibling(scheme: Entry, kernel: Entry): boolean {
  const [linked, [own, ...helpers]] = [sourcePathsOf(scheme), sourcePathsOf(kernel)];
  const isSibling = ({ operation, source }: Entry): boolean =>
    operation === kernel.operation && linked.includes(source);
  const canStandIn = own!.endsWith('.S') && !linked.includes(own!) && helpers.every((path) => linked.includes(path));
  return canStandIn && CATALOG.some(isSibling);
}

/** The ids of the schemes that an edit of the kernel can reach. Those that link it as it is come first. */
export async function schemesFor({ id, cpu }: MachineChoice): Promise<string[]> {
  const kernel = findEntry(id, cpu);
  const files = await loadSources(assemblyOf(kernel));
  const schemes = CATALOG.filter(
    (entry) => entry.cpu === cpu && entry.operation.scheme && !entry.id.includes('/check-'),
  );
  const ranks = await Promise.all(
    schemes.map(async (scheme) => {
      if (sourcePathsOf(scheme).includes(kernel.source)) return 1;
      if (linksSibling(scheme, kernel)) return 2;
      return [...(await loadSources(assemblyOf(scheme))).keys()].some((path) => files.has(path)) ? 3 : 0;
    }),
  );
  return [1, 2, 3].flatMap((rank) => schemes.filter((_, index) => ranks[index] === rank).map((scheme) => scheme.id));
}

const figuresOf = ({ cycles, stackBytes, flashBytes, regions, problem }: RunResult): Figures => ({
  cycles,
  stackBytes,
  flashBytes,
  regions,
  problem,
});

/** How many times as long the kernel takes with the edit, and at least 1. */
async function slowdownOf(choice: MachineChoice, work: Work): Promise<number> {
  const { cycles } = (await originalKernel(choice)).run();
  return Math.max((await editedKernel(choice, work)).run({ maxCycles: cycleLimitFor(cycles) }).cycles / cycles, 1);
}

export async function judgeScheme(schemeId: string, choice: MachineChoice, work: Work): Promise<SchemeVerdict> {
  const { id, cpu, board } = choice;
  const [kernel, scheme] = [findEntry(id, cpu), findEntry(schemeId, cpu)];
  const unedited = await Kernel.load(schemeId, { cpu, board });
  const original = figuresOf(unedited.run());
  try {
    const options = await optionsWith(work, sourcePathsOf(kernel));
    const isReplaced = options.replace!.length > 0 || !linksSibling(scheme, kernel);
    const replace = isReplaced ? options.replace : [{ name: kernel.source, text: options.read!(kernel.source)! }];
    const edited = await unedited.changed({ ...options, replace });
    if (hashOf(edited.program) === hashOf(unedited.program)) return { original, edited: original, isSame: true };
    // A wrong kernel can make a signer reject every attempt.
    const maxCycles = Math.ceil(4 * original.cycles * (await slowdownOf(choice, work)));
    return { original, edited: figuresOf(edited.run({ maxCycles })) };
  } catch (error) {
    return { original, problem: problemOf(error) };
  }
}
