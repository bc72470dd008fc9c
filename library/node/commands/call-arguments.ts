import { parseArgumentWords, type CallArgument } from '../../machine/index.ts';
import { readBytes } from '../files.ts';

/** The arguments of `call`, with `file:` read from disk. */
export function parseArguments(words: readonly string[], seed: number, ramBytes: number): CallArgument[] {
  return parseArgumentWords(words, { seed, ramBytes, readFile: readBytes });
}
