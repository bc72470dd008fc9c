// Finds the files that a source includes, and cuts a file into lines.

import { grouped } from '../../grouped.ts';
import { expectThat } from '../../misuse.ts';
import { LIMITS, refuseLongLine } from '../limits.ts';
import { fail, plainLine, quote, startOf, type SourceLine, type Spot } from './line.ts';

export interface SourceFiles {
  /** The text of a file, or undefined if there is none. Paths use `/`. */
  readonly read: (path: string) => string | undefined;
  /** The folders that `.include` and `#include` search after the including file's own. */
  readonly includePaths?: readonly string[];
  /** Where a folder really is, if it is a symbolic link. That decides what `..` means in it. */
  readonly followLink?: (folder: string) => string | undefined;
}

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** Reads each file once. */
export class FileFinder {
  readonly #files: SourceFiles;
  readonly #opened = new Map<string, SourceFile | undefined>();
  readonly #found = new Map<string, SourceFile | undefined>();

  constructor(files: SourceFiles) {
    this.#files = files;
  }

  open(path: string): SourceFile | undefined {
    if (!this.#opened.has(path)) {
      const text = this.#files.read(path);
      expectThat(text === undefined || typeof text === 'string', 'What read gives', 'text or undefined', text);
      this.#opened.set(path, text === undefined ? undefined : { path, text });
    }
    return this.#opened.get(path);
  }

  /** Looks in the folder of the file `beside`, if one is given, and then in the include paths. */
  find(name: string, beside: string | undefined): SourceFile | undefined {
    const key = `${beside}\n${name}`;
    if (!this.#found.has(key)) {
      const path = this.#candidates(name, beside).find((candidate) => this.open(candidate));
      this.#found.set(key, path === undefined ? undefined : this.open(path));
    }
    return this.#found.get(key);
  }

  refuse(name: string, beside: string | undefined, spot: Spot): never {
    const tried = [...new Set(this.#candidates(name, beside))].join(' or ');
    fail(spot, `cannot find ${quote(name)}${tried && `: there is no ${tried}`}; name its folder with -I`);
  }

  #candidates(name: string, beside: string | undefined): string[] {
    if (name.startsWith('/')) return [this.#normalise(name)];
    const own = beside === undefined ? [] : [beside.slice(0, beside.lastIndexOf('/') + 1)];
    return [...own, ...(this.#files.includePaths ?? [])].map((folder) => this.#normalise(`${folder || '.'}/${name}`));
  }

  #normalise(path: string): string {
    let folder = path.startsWith('/') ? '/' : '';
    for (const part of path.split('/')) {
      if (part === '' || part === '.') continue;
      if (part !== '..' || /(^|\/)\.\.\/$|^$/.test(folder)) folder += `${part}/`;
      else {
        const real = this.#files.followLink?.(folder.slice(0, -1)) ?? folder.slice(0, -1);
        folder = real.slice(0, real.lastIndexOf('/') + 1) || (folder === '/' ? '/' : '');
      }
    }
    return folder.slice(0, -1);
  }
}

const LINE_END = /\r\n?|\n/;

export function linesOf({ path, text }: SourceFile): SourceLine[] {
  const refuse = (problem: string): never => fail(startOf(plainLine('', path, 1)), problem);
  if (text.length > LIMITS.fileCharacters) {
    refuse(`the file exceeds the limit of ${grouped(LIMITS.fileCharacters)} characters`);
  }
  const texts = text.slice(text.startsWith('\ufeff') ? 1 : 0).split(text.includes('\r') ? LINE_END : '\n');
  if (texts.length > LIMITS.fileLines) refuse(`the file exceeds the limit of ${grouped(LIMITS.fileLines)} lines`);
  return texts.map((each, index) => {
    const line = plainLine(each, path, index + 1);
    return each.length > LIMITS.lineCharacters ? refuseLongLine(startOf(line)) : line;
  });
}
