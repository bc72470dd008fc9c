// From a user's files to a program on a machine.

import type { AddressRange, Board } from '../../emulator/boards.ts';
import { assemble, type AssembleOptions } from '../assembler/index.ts';
import { link, readObject, type ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { compileEngine, compilerFor, findBoard, Program, type Pace } from '../machine/index.ts';
import { checkBoard, checkOptions } from '../misuse.ts';
import { chooseBoard, type ChipOptions } from './choose-board.ts';
import {
  identify,
  OtherCodeError,
  refuseFile,
  refuseIfC,
  type BinaryFile,
  type InputFile,
  type SourceFile,
} from './input-file.ts';

/** How sources are assembled. `read` gives the text of the files that they include. */
export type SourceOptions = Partial<Omit<AssembleOptions, 'board'>>;

export interface LoadOptions extends ChipOptions, SourceOptions, Pace {
  /** More sources and object files to link with the first. */
  readonly link?: readonly InputFile[];
  /** RAM to map beside the board's own. */
  readonly ram?: AddressRange;
}

type KnownFile = SourceFile | BinaryFile;

const isBinary = (file: KnownFile): file is BinaryFile => 'elf' in file;

/** Loads a linked ELF file as it is. Sources and object files are assembled and linked for the board first. */
export async function load(file: InputFile, options: LoadOptions = {}): Promise<Program> {
  const files = [file, ...(checkOptions(options).link ?? [])].map(identify);
  const board = chooseFor(files, options);
  await compileEngine();
  const names = files.map(({ name }) => name);
  return Program.load(executableOf(files, board, options), board, options.ram, names, options);
}

/** Assembles a source file, or reads an object file that another assembler or compiler has made. */
export function toObject(file: InputFile, board: Board, options: SourceOptions): ObjectFile {
  checkBoard(board);
  const known = identify(file);
  return objectOf(known, chooseFor([known], { cpu: board.cpu, board: board.name }), options);
}

function chooseFor(files: readonly KnownFile[], options: ChipOptions): Board {
  const binaries = files.filter(isBinary);
  if (binaries.length === 0 && (options.cpu ?? options.board) === undefined) {
    // Asking for a CPU would only put off the real trouble.
    refuseIfC(files[0] as SourceFile, 'arm-none-eabi-gcc -mcpu=CPU -mthumb');
  }
  return chooseBoard(binaries, options);
}

function executableOf(files: readonly KnownFile[], board: Board, options: SourceOptions): Uint8Array {
  const linked = files.filter(isBinary).find(({ elf }) => elf.type === 'executable');
  if (linked && files.length > 1) refuseFile(linked.name, 'is already linked, so no other file can be linked with it');
  return (
    linked?.bytes ??
    link(
      files.map((file) => objectOf(file, board, options)),
      { board, trapsUndefined: true },
    )
  );
}

function objectOf(file: KnownFile, board: Board, options: SourceOptions): ObjectFile {
  if (isBinary(file)) return readObject(file.bytes, file.name);
  const read = (path: string): string | undefined => (path === file.name ? file.text : options.read?.(path));
  const assembleFor = (target: Board): ObjectFile => assemble(file.name, { ...options, board: target, read });
  try {
    return assembleFor(board);
  } catch (error) {
    if (!(error instanceof TwiddleError)) throw error;
    refuseIfC(file, compilerFor(board));
    throw withOtherCpuNamed(error as TwiddleError, board, assembleFor);
  }
}

/** Arm code given to the AVR, or the reverse, fails at some early line for some small reason that would not help. */
function withOtherCpuNamed(error: TwiddleError, { cpu }: Board, assembleFor: (board: Board) => unknown): TwiddleError {
  // A second try would take as long again.
  if (error.message.includes('the limit of')) return error;
  // The Cortex-M4 has every instruction of the other two.
  const [other, holds, advice] =
    cpu === 'avr'
      ? (['cortex-m4', 'Arm code', 'name its Cortex-M with --cpu'] as const)
      : (['avr', 'AVR code', 'use --cpu avr'] as const);
  try {
    assembleFor(findBoard(other));
  } catch (otherError) {
    if (otherError instanceof TwiddleError) return error;
    throw otherError;
  }
  return new OtherCodeError(
    holds,
    error.kind,
    `${error.message}\nThe file assembles as ${holds}: ${advice}.`,
    error.location,
  );
}
