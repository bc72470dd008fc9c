// The sources of example/, for the tests that take a user's steps with them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** By their paths within `folder`. */
export function exampleFiles(folder: 'src' | 'keccak'): Record<string, string> {
  const root = join('example', folder);
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => /\.(S|inc|h)$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

/** The same code with a BOM, CRLF, tabs, accents, and mnemonics and registers in upper case. */
export function asSaved(text: string): string {
  const shouted = text.replace(/^ {4}[a-z]+\b|(?<![\w\\])r\d+\b/gm, (word) => word.toUpperCase());
  return `\ufeff/* Größe, à Zoë */\n${shouted.replaceAll(/ {2,}/g, '\t').trimEnd()}`.replaceAll('\n', '\r\n');
}
