// From the flags that name users' files to the library's options.

import type { RunOptions } from '../../catalog/index.ts';
import type { SourceOptions } from '../../loader/index.ts';
import { readJson } from '../files.ts';

/** What every command that takes files has: --cpu, --board, -I and -D. */
export interface SourceFlags {
  readonly cpu?: string;
  readonly board?: string;
  readonly include?: readonly string[];
  readonly define?: SourceOptions['defines'];
}

export function sourceOptions({ include, define }: SourceFlags): SourceOptions {
  return { includePaths: include, defines: define };
}

/** For --input. The catalog checks what it holds. */
export function readInput(path: string | undefined): RunOptions['input'] {
  return path === undefined ? undefined : (readJson(path) as RunOptions['input']);
}
