// From work to something that can be called. This runs in workers.

import {
  findBoard,
  findEntry,
  FunctionCall,
  Kernel,
  loadSources,
  nearestName,
  parseArgumentWords,
  Project,
  sourcePathsOf,
  TwiddleError,
  type KernelOptions,
  type NamedFile,
} from '../../../library/index.ts';
import type { MachineChoice } from '../../runner/machines.ts';
import { bytesOf, type Call, type Work, type WorkFile } from '../work/work.ts';

const namedFile = (file: WorkFile): NamedFile => ('text' in file ? file : { name: file.name, bytes: bytesOf(file) });

/** A kernel's own files are under native/. Any other is linked in place of what it defines. */
export async function optionsWith({ files }: Work, kernelPaths: readonly string[]): Promise<KernelOptions> {
  const edits = Object.fromEntries(files.flatMap((file) => ('text' in file ? [[file.name, file.text]] : [])));
  const sources = await loadSources([...kernelPaths, ...Object.keys(edits)], edits);
  return {
    edits,
    replace: files.filter(({ name }) => !name.startsWith('native/')).map(namedFile),
    read: (path) => sources.get(nearestName(path, [...sources.keys()]) ?? path),
  };
}

let latestProject: Project | undefined;

export function projectOf({ cpu, board }: MachineChoice, { files }: Work): Project {
  return (latestProject = new Project(files.map(namedFile), findBoard(cpu, board), latestProject));
}

export async function callIn(project: Project, { file, symbol, args }: Call, seed: number): Promise<FunctionCall> {
  const program = await project.load(file);
  const readFile = (path: string): Uint8Array => {
    const found = project.find(path);
    if (!found) throw new TwiddleError('file', `There is no file ${path}. Add it to the workbench.`);
    return 'bytes' in found ? found.bytes : bytesOf(found);
  };
  const values = parseArgumentWords(args, { seed, ramBytes: program.board.ram.bytes, readFile });
  return new FunctionCall(program, symbol, values, (path) => project.read(path));
}

export async function editedKernel({ id, cpu, board }: MachineChoice, work: Work): Promise<Kernel> {
  const paths = sourcePathsOf(findEntry(id, cpu));
  return Kernel.load(id, { cpu, board, ...(await optionsWith(work, paths)) });
}

export function build(choice: MachineChoice, work: Work, seed: number): Promise<Kernel | FunctionCall> {
  return work.call ? callIn(projectOf(choice, work), work.call, seed) : editedKernel(choice, work);
}
