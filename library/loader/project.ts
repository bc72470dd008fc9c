// A heap of a user's files, such as a dropped folder. As with an archive, a function brings in only the files it needs.

import type { Board } from '../../emulator/boards.ts';
import { link, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { Program } from '../machine/index.ts';
import { checkBoard, checkOptions, checkText, expectThat } from '../misuse.ts';
import { identify, OtherCodeError, type InputFile } from './input-file.ts';
import { load, toObject, type SourceOptions } from './load.ts';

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
  /** What it is, if it may be sound but is not code for this CPU. */
  readonly holds?: OtherCodeError['holds'];
}

export interface ProjectOptions extends Pick<SourceOptions, 'defines'> {
  /** Sources that are as they were in it are not assembled again. */
  readonly previous?: Project;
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

/** Code that has one of these labels its own registers. */
const LET = /[@;]:\s*let\b/;

const isCode = (file: NamedFile): boolean =>
  CODE_EXTENSION.test(file.name) || ('bytes' in file && String.fromCharCode(...file.bytes.subarray(1, 4)) === 'ELF');

/** Windows and macOS match names whatever their case, and macOS writes an accent as a character of its own. */
const folded = (name: string): string => `/${name}`.normalize().toLowerCase();

/** Of `names`, the one that ends most like `path`. Files that are dropped one by one have lost their folders. */
export function nearestName(path: string, names: readonly string[]): string | undefined {
  const parts = path.split(/[/\\]/);
  for (let first = 0; first < parts.length; first++) {
    const tail = parts.slice(first).join('/');
    const found =
      names.find((name) => name === tail) ??
      names.find((name) => name.endsWith(`/${tail}`)) ??
      names.find((name) => folded(name).endsWith(folded(tail)));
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

const globalsOf = ({ symbols }: ObjectFile): string[] =>
  symbols.flatMap(({ name, binding, section }) => (binding !== 'local' && section !== 'undefined' ? name : []));

export class Project {
  readonly #files: ReadonlyMap<string, NamedFile>;
  readonly #board: Board;
  readonly #defines: ProjectOptions['defines'];
  /** The caller may change the object before making the next project. */
  readonly #definesAsGiven: string;
  readonly #units = new Map<string, Unit>();
  /** By the paths that have been asked for. */
  readonly #found = new Map<string, NamedFile | undefined>();

  constructor(files: readonly NamedFile[], board: Board, options: ProjectOptions = {}) {
    expectThat(Array.isArray(files), 'The files', 'an array', files);
    checkBoard(board);
    const { defines, previous } = checkOptions(options);
    this.#files = new Map(files.map((file) => [checkText("A file's name", file?.name), file]));
    this.#board = board;
    this.#defines = defines;
    this.#definesAsGiven = JSON.stringify(defines);
    const isAlike =
      previous instanceof Project && previous.#board === board && previous.#definesAsGiven === this.#definesAsGiven;
    for (const file of files.filter(isCode)) {
      const known = isAlike && 'text' in file && previous.#units.get(file.name);
      const isCurrent = known && [...known.texts].every(([path, text]) => this.read(path) === text);
      this.#units.set(file.name, isCurrent ? known : this.#unitOf(file));
    }
  }

  get functions(): FunctionChoice[] {
    return [...this.#units].flatMap(([file, { functions }]) => functions.map((symbol) => ({ file, symbol })));
  }

  /** A source that another includes need not assemble on its own. */
  get problems(): FileProblem[] {
    const included = new Set(
      [...this.#units].flatMap(([file, { texts }]) =>
        [...texts.keys()].map((path) => this.find(path)?.name).filter((name) => name !== file),
      ),
    );
    return [...this.#units].flatMap(([file, { problem }]) => (problem && !included.has(file) ? problem : []));
  }

  find(path: string): NamedFile | undefined {
    if (!this.#files.has(path) && !this.#found.has(path))
      this.#found.set(path, this.#files.get(nearestName(path, [...this.#files.keys()]) ?? ''));
    return this.#files.get(path) ?? this.#found.get(path);
  }

  read(path: string): string | undefined {
    const file = this.find(path);
    return file && ('text' in file ? file.text : new TextDecoder().decode(file.bytes));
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
    // Of several that define a name, the first is taken.
    const definers = new Map(all.toReversed().flatMap((object) => globalsOf(object).map((name) => [name, object])));
    const [needed, defined] = [[first], new Set(globalsOf(first))];
    for (const { symbols } of needed) {
      for (const { name, section } of symbols) {
        const definer = section === 'undefined' && !defined.has(name) && definers.get(name);
        if (!definer) continue;
        needed.push(definer);
        for (const each of globalsOf(definer)) defined.add(each);
      }
    }
    return needed;
  }

  #unitOf(file: NamedFile): Unit {
    const texts = new Map([[file.name, 'text' in file ? file.text : undefined]]);
    const read = (path: string): string | undefined => texts.set(path, this.read(path)).get(path);
    try {
      const known = identify(file);
      if ('elf' in known && known.elf.type === 'executable') {
        const { symbols, sections } = known.elf;
        const code = symbols.filter(({ section }) => section !== 'absolute' && sections[section]!.flags.executable);
        return { functions: functionsOf(code.filter(({ type }) => type !== 'object')), texts };
      }
      const objectWith = (namesRegisters: boolean): ObjectFile =>
        toObject(file, this.#board, { read, defines: this.#defines, namesRegisters });
      const hasLabels = (): boolean =>
        ['text' in known ? known.text : '', ...texts.values()].some((text) => LET.test(text ?? ''));
      const hadLabels = hasLabels();
      let object = objectWith(!hadLabels);
      // Only now is it known what the file includes.
      if (!hadLabels && hasLabels()) object = objectWith(false);
      const code = object.symbols.filter(
        ({ section, type }) =>
          typeof section === 'number' && object.sections[section]!.kind === 'code' && type !== 'object',
      );
      return { object, functions: functionsOf(code), texts };
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      const lacked = [...texts].findLast(([, text]) => text === undefined)?.[0];
      const missing = error.message.startsWith('cannot find') ? lacked : undefined;
      const holds = error instanceof OtherCodeError ? error.holds : undefined;
      return { functions: [], problem: { file: file.name, error: error as TwiddleError, missing, holds }, texts };
    }
  }
}
