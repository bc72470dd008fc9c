// The part of the plugin that needs the library, and so must be loaded by Vite.

import { assemble } from '../../../library/assembler/index.ts';
import { CATALOG } from '../../../library/catalog/entries.ts';
import { keyOf } from '../../../library/catalog/objects.ts';
import { pack } from '../../../library/catalog/packed-objects.ts';
import { sourcePathsOf } from '../../../library/catalog/sources.ts';
import { findBoard } from '../../../library/machine/index.ts';

const WANTED = new Map(
  CATALOG.filter(({ operation }) => operation.scheme).flatMap((entry) => {
    const board = findBoard(entry.cpu);
    const paths = sourcePathsOf(entry).filter((path) => path.endsWith('.S'));
    return paths.map((path) => [keyOf(path, board), { path, board }] as const);
  }),
);

export const KEYS = [...WANTED.keys()];

export function assembleAndPack(key: string, read: (path: string) => string): Uint8Array {
  const { path, board } = WANTED.get(key)!;
  return pack(assemble(path, { board, read }));
}
