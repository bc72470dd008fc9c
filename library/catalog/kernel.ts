// A catalog entry, assembled, linked and ready to run.

import type { AddressRange, Board, Cpu } from '../../emulator/boards.ts';
import { link, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { toObject, type InputFile, type SourceOptions } from '../loader/index.ts';
import {
  compileEngine,
  findBoard,
  Program,
  type CallOptions,
  type CallRequest,
  type MachineState,
  type Pace,
} from '../machine/index.ts';
import { checkOptions } from '../misuse.ts';
import { atOnce, type Slices } from '../slices.ts';
import { RegionTimer, type Passing } from '../trace/index.ts';
import { Contract, type ContractCall, type EnteredCall } from './contract.ts';
import { findEntry, suggestOthers, type Entry } from './entries.ts';
import { describeMismatch, describeOutOfBounds } from './expectation.ts';
import { completeInputs, describeInputs, type InputDescription } from './inputs.ts';
import { loadObjects } from './objects.ts';
import type { Data, Datum, Outputs } from './operation.ts';
import { loadSchemeReferences } from './scheme-references.ts';
import { enterScheme, SchemeRunner, type SchemeFigures } from './scheme.ts';
import { loadSources, sourcePathsOf, type Edits, type Sources } from './sources.ts';

/** What may differ from the entry as the catalog has it. The entry's contract still applies. */
export interface KernelChanges extends SourceOptions, Pace {
  /** Files whose global symbols are linked in place of the entry's. */
  readonly replace?: readonly (InputFile | ObjectFile)[];
  /** By default, a file in `replace` that the entry never reaches is an error. */
  readonly allowUnused?: boolean;
  /** Other texts for the entry's assembly files and what they include, by path. */
  readonly edits?: Edits;
  /** False leaves `sources` empty. Only listings and exports read them, and a scheme has about a hundred. */
  readonly withSources?: boolean;
}

export interface KernelOptions extends KernelChanges {
  /** By default, the board's. One of the two must be given. */
  readonly cpu?: string;
  /** By default, the CPU's first. */
  readonly board?: string;
  /** RAM to map beside the board's own. */
  readonly ram?: AddressRange;
}

export interface RunOptions extends CallOptions {
  /** Fields that are left out come from the seed. */
  readonly input?: Readonly<Record<string, Datum | ArrayLike<number> | string>>;
  readonly seed?: number;
  /** False leaves a kernel's `regions` empty. Timing each butterfly takes far longer than the run itself. */
  readonly withRegions?: boolean;
}

export interface KernelRequest {
  readonly kernel: Kernel;
  readonly options?: RunOptions;
}

export interface Verdict {
  readonly outputs: Outputs;
  /** The outputs match the reference, and lie within the ranges that the kernel states. */
  readonly correct: boolean;
  /** The first thing wrong with them. */
  readonly problem?: string;
  /** It is a user's own function, so `correct` says only that it returned. */
  readonly hasNoReference?: true;
}

export interface RunResult extends Verdict, Partial<SchemeFigures> {
  readonly id: string;
  readonly cpu: Cpu;
  readonly board: string;
  readonly cycles: number;
  readonly instructions: number;
  readonly stackBytes: number;
  readonly flashBytes: number;
  /** The stack, the static data and the caller's buffers. */
  readonly ramBytes: number;
  /** Cycles by kind of region. */
  readonly regions: Readonly<Record<string, number>>;
  readonly inputs: Data;
  /** The same run, for `profile` and `check`. Not enumerable, so that printing, comparing and JSON leave it out. */
  readonly request: CallRequest & KernelRequest;
}

/** A call that has been set up, and stands at the kernel's first instruction. */
export interface KernelCall extends ContractCall {
  readonly inputs: Data;
}

const isObject = (file: InputFile | ObjectFile): file is ObjectFile => 'symbols' in Object(file);

const sourcesOf = (entry: Entry, { edits, withSources = true }: KernelChanges): Promise<Sources> =>
  loadSources(withSources ? [...sourcePathsOf(entry), ...Object.keys(edits ?? {})] : [], edits);

async function linked(
  objects: readonly ObjectFile[],
  replacements: readonly ObjectFile[],
  symbol: string,
  board: Board,
  options: KernelOptions,
): Promise<Program> {
  const bytes = link(objects, { board, roots: [symbol], replacements, trapsUndefined: replacements.length > 0 });
  return Program.load(bytes, board, options.ram, [], options);
}

export class Kernel {
  readonly entry: Entry;
  readonly program: Program;
  /** The program as the catalog has it, with nothing replaced or edited. */
  readonly original: Program;
  readonly contract: Contract;
  readonly sources: Sources;
  readonly inputs: readonly InputDescription[];
  readonly replacements: readonly ObjectFile[];
  #regionTimer?: RegionTimer;
  #schemeRunner?: SchemeRunner;

  private constructor(
    { entry, original, contract, inputs }: Pick<Kernel, 'entry' | 'original' | 'contract' | 'inputs'>,
    program: Program,
    sources: Sources,
    replacements: readonly ObjectFile[],
  ) {
    this.entry = entry;
    this.original = original;
    this.contract = contract;
    this.inputs = inputs;
    this.program = program;
    this.sources = sources;
    this.replacements = replacements;
  }

  static async load(id: string, options: KernelOptions = {}): Promise<Kernel> {
    checkOptions(options);
    const board = findBoard(options.cpu, options.board);
    const entry = findEntry(id, board.cpu);
    const { symbol, scheme } = entry.operation;
    const [objects, sources] = await Promise.all([
      loadObjects(sourcePathsOf(entry), board, entry.variant.defines),
      sourcesOf(entry, options),
      compileEngine(),
      scheme && loadSchemeReferences(),
    ]);
    const original = await linked(objects, [], symbol, board, options).catch((error) => refuseTooLarge(entry, error));
    const contract = new Contract(original, symbol);
    const inputs = describeInputs(entry, contract);
    const kernel = new Kernel({ entry, original, contract, inputs }, original, sources, []);
    return options.replace?.length || options.edits ? kernel.changed(options) : kernel;
  }

  /** The entry with only these changes, on a machine of its own. Unlike `load`, it does not link the original again. */
  async changed(changes: KernelChanges): Promise<Kernel> {
    const { entry, board, original, contract } = this;
    const { replace: files = [], edits, allowUnused } = checkOptions(changes);
    const replace = files.map((file) => (isObject(file) ? file : toObject(file, board, changes)));
    const objects = await loadObjects(sourcePathsOf(entry), board, entry.variant.defines, edits);
    const program = await linked(objects, replace, contract.symbol, board, { ...changes, ram: original.machine.ram });
    const unused = replace.find((replacement) => !isUsed(replacement, [...objects, ...replace], program));
    if (unused && !allowUnused) refuseUnused(unused, original, contract.symbol);
    return new Kernel(this, program, await sourcesOf(entry, changes), replace);
  }

  get board(): Board {
    return this.program.board;
  }

  /** The inputs that `run` would use, and the values that it would pass to the function for them. */
  valuesFor(options: RunOptions = {}): { inputs: Data; passed: Data } {
    const { input = {}, seed = 1 } = checkOptions(options);
    const { operation, variant } = this.entry;
    const inputs = completeInputs(this.inputs, input, seed, operation.scheme);
    return { inputs, passed: { ...inputs, ...operation.prepare?.(inputs), ...variant.prepare?.(inputs) } };
  }

  enter(options: RunOptions = {}): KernelCall & EnteredCall {
    const { inputs, passed } = this.valuesFor(options);
    const { scheme } = this.entry.operation;
    if (scheme) return { inputs, ...enterScheme(this, scheme, passed, options) };
    return { inputs, ...this.contract.enter(this.program, passed, options) };
  }

  /** Checks a call that has returned. */
  judge(call: KernelCall, state: MachineState): Verdict {
    const { operation, variant } = this.entry;
    const raw = call.outputs(state);
    const all: Outputs = { ...raw, ...operation.interpret?.(raw), ...variant.interpret?.(raw), ...variant.constants };
    let problem: string | undefined;
    for (const [name, expectation] of Object.entries(operation.expected(call.inputs, variant.constants ?? {}))) {
      problem ??= describeMismatch(name, all[name]!, expectation);
    }
    for (const { name, bounds } of this.contract.outputs)
      problem ??= bounds && describeOutOfBounds(name, raw[name]!, bounds);
    const outputs = Object.fromEntries(operation.outputs.map((name) => [name, all[name]!]));
    return { correct: !problem, ...(problem && { problem }), outputs };
  }

  *#finish(
    call: KernelCall,
    options: RunOptions,
    onPass?: (passing: Passing) => void,
  ): Slices<Pick<RunResult, 'regions' | keyof SchemeFigures>> {
    const { scheme } = this.entry.operation;
    if (scheme) return yield* (this.#schemeRunner ??= new SchemeRunner(this, scheme)).running(call, options, onPass);
    if (options.withRegions === false) return { regions: {} };
    return { regions: yield* (this.#regionTimer ??= new RegionTimer(this.program)).running(onPass) };
  }

  /** Runs the kernel and checks it against the reference. Throws a `GuestFault` if it does not return. */
  run(options?: RunOptions): RunResult {
    return atOnce(this.running(options));
  }

  /** `run` in slices. `onPass` is told of each boundary of the regions that are timed. */
  *running(options: RunOptions = {}, onPass?: (passing: Passing) => void): Slices<RunResult> {
    const { entry, program } = this;
    const call = this.enter(options);
    const figures = yield* this.#finish(call, options, onPass);
    const state = program.finish();
    const { cycles, instructions, stackBytes } = state;
    const result = {
      id: entry.id,
      cpu: entry.cpu,
      board: this.board.name,
      cycles,
      instructions,
      stackBytes,
      flashBytes: program.flashBytes,
      ramBytes: stackBytes + program.staticBytes + call.bufferBytes,
      ...figures,
      ...this.judge(call, state),
      inputs: call.inputs,
    };
    const get = (): RunResult['request'] => {
      const request = this.contract.requestFor(program, call);
      return { ...request, kernel: this, options: { ...options, ...request.options } };
    };
    return Object.defineProperty(result, 'request', { get }) as RunResult;
  }
}

export const globalsOf = ({ elf }: Program): string[] =>
  elf.symbols.flatMap(({ name, binding }) => (binding === 'global' ? name : []));

/** Another file must know one of its names, and the linker must have kept what that names. */
function isUsed(replacement: ObjectFile, all: readonly ObjectFile[], program: Program): boolean {
  const known = new Set(all.flatMap((other) => (other === replacement ? [] : other.symbols.map(({ name }) => name))));
  const kept = new Set(globalsOf(program));
  return replacement.symbols.some(
    ({ name, binding, section }) =>
      binding === 'global' && section !== 'undefined' && known.has(name) && kept.has(name),
  );
}

/** Our own objects fail to link only on a chip that is too small for them. */
function refuseTooLarge(entry: Entry, error: unknown): never {
  if (!(error instanceof TwiddleError && error.kind === 'link')) throw error;
  throw new TwiddleError('link', `${entry.id} does not fit: ${error.message}.${suggestOthers(entry)}`);
}

/** A misspelt name, or that of another operation, would otherwise leave our kernel running in the place of the user's. */
function refuseUnused({ path }: ObjectFile, original: Program, symbol: string): never {
  const parts = globalsOf(original).filter((name) => name !== symbol);
  const others = parts.length > 0 ? ` It may instead define one of that function's parts: ${parts.join(', ')}.` : '';
  const message = `${path} replaces nothing. It must define ${symbol} and mark it .global.${others}`;
  throw new TwiddleError('link', message, { file: path });
}
