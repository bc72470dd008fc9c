// What someone has made in the workbench. It is plain JSON, and the same in a link, in storage and on its way to a worker.

import { fromBase64 } from './base64.ts';

export type WorkFile = { readonly name: string } & ({ readonly text: string } | { readonly base64: string });

export interface Call {
  readonly file: string;
  readonly symbol: string;
  /** As the command line's `call` takes them. With none, the function gets what its contract asks for. */
  readonly args: readonly string[];
  readonly maxCycles: number;
}

export interface Work {
  /** Of a kernel, only the files that differ from its own. */
  readonly files: readonly WorkFile[];
  /** Of a user's own files. */
  readonly call?: Call;
  /** Macros for the preprocessor, as they were typed: `N=512 FAST`. */
  readonly defines?: string;
}

export const NO_WORK: Work = { files: [] };

export const MOST_FILES = 500;
export const MOST_BYTES = 16 * 2 ** 20;
export const CYCLE_LIMITS = [1e6, 1e7, 1e8, 1e9];
export const DEFAULT_CYCLE_LIMIT = 1e7;

export const bytesOf = (file: WorkFile): Uint8Array<ArrayBuffer> =>
  'text' in file ? new TextEncoder().encode(file.text) : fromBase64(file.base64);

export const sizeOf = (file: WorkFile): number =>
  'text' in file ? file.text.length : Math.floor((file.base64.replace(/=+$/, '').length * 3) / 4);

export const isC = (name: string): boolean => /\.c$/i.test(name);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** As little of the end of its path as tells a file from the others. */
export function shortName(name: string, files: readonly WorkFile[]): string {
  const tails = name.split('/').map((_, index, parts) => parts.slice(index).join('/'));
  const isOwn = (tail: string): boolean =>
    files.every((file) => file.name === name || !`/${file.name}`.endsWith(`/${tail}`));
  return tails.findLast(isOwn) ?? name;
}

/** A path that cannot lead out of the folder that a download is unpacked in. */
export const safeName = (path: string): string =>
  path
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join('/')
    .replace(/[\p{Cc}:]/gu, '_');

/** A file of a name that is already there takes its place. */
export function withFiles(work: Work, files: readonly WorkFile[]): Work {
  return { ...work, files: [...new Map([...work.files, ...files].map((file) => [file.name, file])).values()] };
}

export const withoutFile = (work: Work, name: string): Work => ({
  ...work,
  files: work.files.filter((file) => file.name !== name),
});
