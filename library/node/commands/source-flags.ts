import type { SourceOptions } from '../../loader/index.ts';

/** -I and -D */
export interface SourceFlags {
  readonly include?: readonly string[];
  readonly define?: SourceOptions['defines'];
}

export function sourceOptions({ include, define }: SourceFlags): SourceOptions {
  return { includePaths: include, defines: define };
}
