// A heap of a user's files, such as a dropped folder. As with an archive, a function brings in only the files it needs.

import type { Board } from '../../emulator/boards.ts';
import { link, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { Program } from '../machine/index.ts';
import { identify, type InputFile } from './input-file.ts';
import { load, toObject } from './load.ts';

export type NamedFile = InputFile & { readonly name: string };

export interface FunctionChoice {
  readonly file: string;
  readonly symbol: string;
}

/** Why a file cannot be used. */
export interface FileProblem {
  readonly file: string;
  readonly error: TwiddleError;
  /** The path of an include that it lacks. */
  readonly missing?: string;
}

/** What has come of one file. A linked ELF file has functions but no object. */
interface Unit {
  readonly object?: ObjectFile;
  readonly functions: readonly string[];
  readonly problem?: FileProblem;
  /** The texts that it was assembled from, by the paths that were asked for. */
  readonly texts: ReadonlyMap<string, string | undefined>;
}

/** Other text files can only be included, and other binary ones passed as data. */
const CODE_EXTENSION = /\.(s|sx|asm|o|obj|elf|axf|out|a|hex|c|cc|cpp)$/i;
/** With `$`, a symbol only marks what kind of bytes follow. With a dot, it is the compiler's. */
const FUNCTION_NAME = /^[^$.]/;

/** After a backslash, it would be the end of a macro's label. */
const ANNOTATION = /(?<!\\)@:/;

const isCode = (file: NamedFile): boolean =>
  CODE_EXTENSION.test(file.name) || ('bytes' in file && String.fromCharCode(...file.bytes.subarray(1, 4)) === 'ELF');

/** Of `names`, the one that ends most like `path`. Files that are dropped one by one have lost their folders. */
export function nearestName(path: string, names: readonly string[]): string | undefined {
  const parts = path.split(/[/\\]/);
  for (let first = 0; first < parts.length; first++) {
    const tail = parts.slice(first).join('/');
    const found = names.find((name) => name === tail) ?? names.find((name) => name.endsWith(`/${tail}`));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Its global functions, or all its labels if it has none. */
function functionsOf(symbols: readonly { readonly name: string; readonly binding: string }[]): string[] {
  const named = symbols.filter(({ name }) => FUNCTION_NAME.test(name));
  const globals = named.filter(({ binding }) => binding !== 'local');
  return [...new Set((globals.length > 0 ? globals : named).map(({ name }) => name))];
}

const defines = ({ symbols }: ObjectFile, name: string): boolean =>
  symbols.some((symbol) => symbol.name === name && symbol.binding !== 'local' && symbol.section !== 'undefined');

export class Project {
  readonly #files: ReadonlyMap<string, NamedFile>;
  readonly #board: Board;
  readonly #units = new Map<string, Unit>();

  /** Sources that are as they were in `previous` are not assembled again. */
  constructor(files: readonly NamedFile[], board: Board, previous?: Project) {
    this.#files = new Map(files.map((file) => [file.name, file]));
    this.#board = board;
    for (const file of files.filter(isCode)) {
      const known = previous && previous.#board === board && 'text' in file && previous.#units.get(file.name);
      const isCurrent = known && [...known.texts].every(([path, text]) => this.read(path) === text);
      this.#units.set(file.name, isCurrent ? known : this.#unitOf(file));
    }
  }

  get functions(): FunctionChoice[] {
    return [...this.#units].flatMap(([file, { functions }]) => functions.map((symbol) => ({ file, symbol })));
  }

  /** A source that another includes need not assemble on its own. */
  get problems(): FileProblem[] {
    const included = [...this.#units].flatMap(([file, { texts }]) =>
      [...texts.keys()].map((path) => this.find(path)?.name).filter((name) => name !== file),
    );
    return [...this.#units].flatMap(([file, { problem }]) => (problem && !included.includes(file) ? problem : []));
  }

  find(path: string): NamedFile | undefined {
    return this.#files.get(path) ?? this.#files.get(nearestName(path, [...this.#files.keys()]) ?? '');
  }

  read(path: string): string | undefined {
    const file = this.find(path);
    return file && 'text' in file ? file.text : undefined;
  }

  /** Links a file with those that define what it uses. What none defines faults when it is reached. */
  async load(file: string): Promise<Program> {
    const { object, problem } = this.#units.get(file) ?? {};
    if (problem) throw problem.error;
    const source = this.#files.get(file);
    if (!source) throw new TwiddleError('file', `There is no file ${file}.`);
    const board = this.#board;
    if (!object) return load(source, { board: board.name });
    const objects = this.#neededBy(object);
    const names = objects.map(({ path }) => path);
    return Program.load(link(objects, { board, trapsUndefined: true }), board, undefined, names);
  }

  #neededBy(first: ObjectFile): ObjectFile[] {
    const all = [...this.#units.values()].flatMap(({ object }) => object ?? []);
    const needed = [first];
    for (const { symbols } of needed) {
      for (const { name, section } of symbols) {
        const isWanted = section === 'undefined' && !needed.some((object) => defines(object, name));
        const definer = isWanted && all.find((object) => defines(object, name));
        if (definer) needed.push(definer);
      }
    }
    return needed;
  }

  #unitOf(file: NamedFile): Unit {
    const texts = new Map([[file.name, this.read(file.name)]]);
    const read = (path: string): string | undefined => texts.set(path, this.read(path)).get(path);
    try {
      const known = identify(file);
      if ('elf' in known && known.elf.type === 'executable') {
        const { symbols, sections } = known.elf;
        const code = symbols.filter(({ section }) => section !== 'absolute' && sections[section]!.flags.executable);
        return { functions: functionsOf(code.filter(({ type }) => type !== 'object')), texts };
      }
      const namesRegisters = 'text' in known && !ANNOTATION.test(known.text);
      const object = toObject(file, this.#board, { read, namesRegisters });
      const code = object.symbols.filter(
        ({ section, type }) =>
          typeof section === 'number' && object.sections[section]!.kind === 'code' && type !== 'object',
      );
      return { object, functions: functionsOf(code), texts };
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      const lacked = [...texts].findLast(([, text]) => text === undefined)?.[0];
      const missing = error.message.startsWith('cannot find') ? lacked : undefined;
      return { functions: [], problem: { file: file.name, error: error as TwiddleError, missing }, texts };
    }
  }
}
