import type { SourceOptions } from '../../loader/index.ts';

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
