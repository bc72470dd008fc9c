// From the paths of bundled sources to objects that the linker takes.

import type { Board } from '../../emulator/boards.ts';
import { assemble } from '../assembler/index.ts';
import type { ObjectFile } from '../elf/index.ts';
import { findBuild, type Defines } from './builds.ts';
import { loadSources, type Edits } from './sources.ts';

/** Bundled sources never change, and many entries link the same long ones, so each becomes an object once. */
const objectsByKey = new Map<string, ObjectFile>();

/** Arm boards differ only in what the linker does, but each AVR has its own instructions. */
export const keyOf = (path: string, { cpu, name }: Board): string => `${cpu === 'avr' ? name : cpu}/${path}`;

async function assembled(path: string, board: Board, edits?: Edits): Promise<ObjectFile> {
  const sources = await loadSources([path], edits);
  return assemble(path, { board, read: (name) => sources.get(name) });
}

/** `paths` start at the package's root. `defines` choose among the builds of a C file. */
export function loadObjects(
  paths: readonly string[],
  board: Board,
  defines?: Defines,
  edits?: Edits,
): Promise<ObjectFile[]> {
  // Only a scheme links so much that assembling it would hold up a run.
  const isScheme = paths.some((path) => path.startsWith('native/schemes/'));
  const bundled = async (path: string): Promise<ObjectFile> =>
    (isScheme ? await (await import('./packed-objects.ts')).loadPacked(keyOf(path, board)) : undefined) ??
    assembled(path, board);
  const compiled = async (path: string): Promise<ObjectFile> =>
    (await import('./compiled.ts')).loadCompiled(path, board, defines);
  const isEdited = async (path: string, edited: Edits): Promise<boolean> =>
    [...(await loadSources([path], edited)).keys()].some((name) => Object.hasOwn(edited, name));
  const objectOf = async (path: string): Promise<ObjectFile> => {
    const isC = path.endsWith('.c');
    if (!isC && edits && (await isEdited(path, edits))) return assembled(path, board, edits);
    const key = isC ? findBuild(path, board, defines).name : keyOf(path, board);
    const object = objectsByKey.get(key) ?? (await (isC ? compiled(path) : bundled(path)));
    objectsByKey.set(key, object);
    return object;
  };
  return Promise.all(paths.map(objectOf));
}
