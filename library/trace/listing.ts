// A function's source with its macros unfolded in place, so that each instruction has a row of its own.
// A line of C is treated as a macro whose body is its instructions.

import { CPUS } from '../../emulator/boards.ts';
import type { DisassembledInstruction, SourceFrame } from '../assembler/index.ts';
import type { Program } from '../machine/index.ts';
import type { Steps, Trace, Window } from './model.ts';
import { codeAround } from './nearby-code.ts';

interface SourceRow {
  readonly file: string;
  readonly line: number;
  /** How many macro calls lie around it. */
  readonly depth: number;
  /** The line as written, without its indentation and its annotation. */
  readonly code: string;
  readonly comment: string;
}

export interface InstructionRow extends SourceRow {
  readonly kind: 'instruction';
  readonly address: number;
  /** With real registers and numbers in place of the macro's arguments. */
  readonly disassembly: string;
  readonly help: string;
  /** The innermost macro call around it, as an index into the listing, or -1. */
  readonly call: number;
  /** For compiled code, its line of C. Without the source, where that is, or else the routine's label. */
  readonly statement?: string;
}

export interface CallRow extends SourceRow {
  readonly kind: 'call';
  /** The addresses of the macro's instructions. */
  readonly address: number;
  readonly endAddress: number;
}

/** A note is a comment or a label on a line of its own. */
export type ListingRow = InstructionRow | CallRow | (SourceRow & { readonly kind: 'note' });

export type Listing = readonly ListingRow[];

export const C_FILE = /\.[ch]$/;

class Unfolder {
  readonly rows: ListingRow[] = [];
  readonly #linesOf: (file: string) => readonly string[];
  readonly #commentStart: string;
  /** The rows of the macro calls that are open, outermost first. */
  readonly #calls: number[] = [];
  /** Unrolled code shows the same line of a macro thousands of times. */
  readonly #linesWithNotes = new Map<string, readonly [SourceRow, ListingRow[]]>();

  constructor(linesOf: (file: string) => readonly string[], commentStart: string) {
    this.#linesOf = linesOf;
    this.#commentStart = commentStart;
  }

  /** The instruction is still inside the outermost `shared` of the open calls. */
  add(
    { address, bytes, text, encoding }: DisassembledInstruction,
    stack: readonly SourceFrame[],
    shared: number,
  ): void {
    this.#calls.length = shared;
    for (let depth = shared; depth < stack.length - 1; depth++) {
      const source = this.#startLine(stack[depth]!, depth);
      this.#calls.push(this.rows.push({ kind: 'call', address, endAddress: address, ...source }) - 1);
    }
    const source = this.#startLine(stack.at(-1)!, stack.length - 1);
    const call = this.#calls.at(-1) ?? -1;
    this.rows.push({ kind: 'instruction', address, disassembly: text, help: encoding?.help ?? '', call, ...source });
    for (const row of this.#calls) (this.rows[row] as { endAddress: number }).endAddress = address + bytes;
  }

  /** `heading` is the line or routine that the instruction belongs to. */
  addCompiled({ address, bytes, text, encoding }: DisassembledInstruction, heading: SourceRow): void {
    const open = this.rows[this.#calls[0] ?? -1] as CallRow | undefined;
    const continues = open?.endAddress === address && open.line === heading.line && open.code === heading.code;
    // Spreading `heading` into each row would take longer than all the rest of a listing.
    const { file, line, code, comment } = heading;
    if (!continues) {
      const row: CallRow = { kind: 'call', address, endAddress: address, file, line, depth: 0, code, comment };
      this.#calls.splice(0, Infinity, this.rows.push(row) - 1);
    }
    const [call, help] = [this.#calls[0]!, encoding?.help ?? ''];
    (this.rows[call] as { endAddress: number }).endAddress = address + bytes;
    this.rows.push({
      kind: 'instruction',
      address,
      disassembly: text,
      help,
      call,
      statement: code,
      file,
      line,
      depth: 1,
      code: text,
      comment,
    });
  }

  /** Adds the notes directly above a line, and returns the line itself. */
  #startLine({ file, line }: SourceFrame, depth: number): SourceRow {
    const key = `${depth} ${line} ${file}`;
    if (!this.#linesWithNotes.has(key))
      this.#linesWithNotes.set(key, [this.#split(file, line, depth), this.#notesAbove(file, line, depth)]);
    const [source, notes] = this.#linesWithNotes.get(key)!;
    this.rows.push(...notes);
    return source;
  }

  #notesAbove(file: string, line: number, depth: number): ListingRow[] {
    const notes: ListingRow[] = [];
    for (let above = line - 1; above >= 1; above--) {
      const source = this.#split(file, above, depth);
      if (this.#linesOf(file)[above - 1]?.trim() === '' || !/^([\w.$]+:)?$/.test(source.code)) break;
      if (source.code !== '' || source.comment !== '') notes.unshift({ ...source, kind: 'note' });
    }
    return notes;
  }

  #split(file: string, line: number, depth: number): SourceRow {
    const [text = ''] = (this.#linesOf(file)[line - 1] ?? '').split(`${this.#commentStart}:`);
    const start = text.search(new RegExp(`(?<!\\\\)${this.#commentStart}`));
    const [code, comment] = start < 0 ? [text, ''] : [text.slice(0, start), text.slice(start)];
    return { file, line, depth, code: code.trim(), comment: comment.trim() };
  }
}

/** A scheme calls the same few kernels again and again. */
const MOST_KEPT_LISTINGS = 16;

export class Lister {
  readonly #program: Program;
  readonly #read: (path: string) => string | undefined;
  readonly #files = new Map<string, readonly string[]>();
  /** By the addresses that ran. The one used last comes last. */
  readonly #kept = new Map<string, Listing>();

  /** `read` gives the text of a source file. */
  constructor(program: Program, read: (path: string) => string | undefined) {
    this.#program = program;
    this.#read = read;
  }

  /** The instructions that these steps ran, in address order. */
  list({ addresses }: Steps): Listing {
    const executed = Array.from(Uint32Array.from(new Set(addresses)).sort());
    const key = executed.join();
    const listing = this.#kept.get(key) ?? this.#unfold(executed);
    this.#kept.delete(key);
    if (this.#kept.set(key, listing).size > MOST_KEPT_LISTINGS) this.#kept.delete(this.#kept.keys().next().value!);
    return listing;
  }

  readonly #linesOf = (file: string): readonly string[] => {
    if (!this.#files.has(file)) this.#files.set(file, this.#read(file)?.split(/\r\n?|\n/) ?? []);
    return this.#files.get(file)!;
  };

  #headingOf(address: number, { file, line }: SourceFrame = { file: '', line: 0 }): SourceRow {
    const place = (): string =>
      file ? `${file.split('/').at(-1)}:${line}` : `${this.#program.symbols.describe(address)?.split('+')[0] ?? ''}:`;
    return { file, line, depth: 0, code: this.#linesOf(file)[line - 1]?.trim() ?? place(), comment: '' };
  }

  #unfold(executed: readonly number[]): Listing {
    const { board, sourceMap } = this.#program;
    const unfolder = new Unfolder(this.#linesOf, CPUS[board.cpu].instructionSet === 'avr' ? ';' : '@');
    const hasRun = new Set(executed);
    let previous = -1;
    for (const instruction of codeAround(this.#program, executed)) {
      const { address } = instruction;
      const stack = sourceMap.stackAt(address);
      if (stack.length === 0 && !hasRun.has(address)) continue;
      // A user's ELF file may come without its sources.
      if (stack[0] && !C_FILE.test(stack[0].file) && stack.every(({ file }) => this.#linesOf(file).length > 0)) {
        unfolder.add(instruction, stack, sourceMap.sharedCalls(previous, address));
      } else {
        unfolder.addCompiled(instruction, this.#headingOf(address, stack[0]));
      }
      previous = address;
    }
    return unfolder.rows;
  }
}

const rowIndices = new WeakMap<Listing, ReadonlyMap<number | undefined, number>>();

/** The index of the instruction at `address`, or -1. */
export function rowIndexAt(listing: Listing, address: number | undefined): number {
  if (!rowIndices.has(listing)) {
    const indices = new Map<number, number>();
    listing.forEach((row, index) => row.kind === 'instruction' && indices.set(row.address, index));
    rowIndices.set(listing, indices);
  }
  return rowIndices.get(listing)!.get(address) ?? -1;
}

export function rowAt(listing: Listing, address: number | undefined): InstructionRow | undefined {
  return listing[rowIndexAt(listing, address)] as InstructionRow | undefined;
}

/** Where the run enters and leaves the innermost macro around one step. Outside any macro, that step alone. */
export function macroSpanAt(listing: Listing, { steps: { addresses } }: Trace, step: number): Window {
  const call = listing[rowAt(listing, addresses[step])?.call ?? -1];
  const isInside = (address = -1): boolean =>
    call?.kind === 'call' && address >= call.address && address < call.endAddress;
  let [from, to] = [step, Math.min(step + 1, addresses.length)];
  while (isInside(addresses[from - 1])) from--;
  while (isInside(addresses[to])) to++;
  return { from, to };
}
