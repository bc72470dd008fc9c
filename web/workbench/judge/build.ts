// From work to something that can be called. This runs in workers.

import {
  argumentWordsFor,
  findBoard,
  FunctionCall,
  Kernel,
  loadSources,
  nearestName,
  parseArgumentWords,
  parseDefinitions,
  Project,
  sourcePathsOf,
  TwiddleError,
  type KernelOptions,
  type NamedFile,
  type Program,
} from '../../../library/index.ts';
import type { MachineChoice } from '../../runner/machines.ts';
import { bytesOf, isC, type Call, type Work, type WorkFile } from '../work/work.ts';

const namedFile = (file: WorkFile): NamedFile => ('text' in file ? file : { name: file.name, bytes: bytesOf(file) });

type Pace = Pick<KernelOptions, 'speed'>;

/** A kernel's own files are under native/. Any other is linked in place of what it defines. */
export async function optionsWith({ files }: Work, kernelPaths: readonly string[]): Promise<KernelOptions> {
  const edits = Object.fromEntries(files.flatMap((file) => ('text' in file ? [[file.name, file.text]] : [])));
  const sources = await loadSources([...kernelPaths, ...Object.keys(edits)], edits);
  const added = files.filter(({ name }) => !name.startsWith('native/'));
  // C is shown as the source of an object file. With none, the linker says how to make one.
  const hasObject = added.some((file) => 'base64' in file);
  return {
    edits,
    replace: added.filter(({ name }) => !(hasObject && isC(name))).map(namedFile),
    read: (path) => sources.get(nearestName(path, [...sources.keys()]) ?? path),
  };
}

let latestProject: Project | undefined;

export function projectOf({ cpu, board }: MachineChoice, { files, defines = '' }: Work): Project {
  const words = defines.split(/\s+/).filter((word) => word !== '' && word !== '-D');
  const options = { defines: parseDefinitions(words), previous: latestProject };
  return (latestProject = new Project(files.map(namedFile), findBoard(cpu, board), options));
}

export function callIn(project: Project, program: Program, { symbol, args }: Call, seed: number): FunctionCall {
  const readFile = (path: string): Uint8Array => {
    const found = project.find(path);
    if (!found) throw new TwiddleError('file', `There is no file ${path}. Add it to the workbench.`);
    return 'bytes' in found ? found.bytes : bytesOf(found);
  };
  const words = args.length > 0 ? args : argumentWordsFor(program, symbol);
  const values = parseArgumentWords(words, { seed, ramBytes: program.board.ram.bytes, readFile });
  return new FunctionCall(program, symbol, values, (path) => project.read(path));
}

let latestOriginal: { readonly key: string; readonly kernel: Promise<Kernel> } | undefined;

/** Every edit starts from it, so it is linked once. */
export function originalKernel({ id, cpu, board }: MachineChoice): Promise<Kernel> {
  const key = [id, cpu, board].join();
  if (latestOriginal?.key !== key) latestOriginal = { key, kernel: Kernel.load(id, { cpu, board }) };
  return latestOriginal.kernel;
}

export async function editedKernel(choice: MachineChoice, work: Work, pace?: Pace): Promise<Kernel> {
  const original = await originalKernel(choice);
  return original.changed({ ...pace, ...(await optionsWith(work, sourcePathsOf(original.entry))) });
}

export async function build(choice: MachineChoice, work: Work, seed: number): Promise<Kernel | FunctionCall> {
  if (!work.call) return editedKernel(choice, work);
  const project = projectOf(choice, work);
  return callIn(project, await project.load(work.call.file), work.call, seed);
}
