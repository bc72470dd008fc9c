// A linked program on a machine, with what its file says about its source.

import { AVR_DATA_SPACE, type AddressRange, type Board } from '../../../emulator/boards.ts';
import { readAnnotations, readSourceMap, type Annotation, type SourceMap } from '../../assembler/index.ts';
import { flashBytesOf, readElf, type ElfFile } from '../../elf/index.ts';
import type { CallArgument } from './arguments.ts';
import { callFunction, type CallResult, type FunctionCallOptions } from './call.ts';
import type { Pace } from '../engine.ts';
import { execFirmware, type ExecResult } from './exec.ts';
import { explainFault, GuestFault } from '../faults.ts';
import { Machine, type Argument, type CallOptions, type ResetOptions } from '../machine.ts';
import type { MachineState } from '../status.ts';
import { Symbols } from './symbols.ts';
import { explainUndefined, trapAt } from './undefined-symbols.ts';

const UNNAMED = 'The program';

export class Program {
  readonly bytes: Uint8Array;
  readonly elf: ElfFile;
  readonly machine: Machine;
  readonly symbols: Symbols;
  /** The names of the files that it was made from, as far as they are known. */
  readonly files: readonly string[];
  #sourceMap?: SourceMap;
  #annotations?: readonly Annotation[];

  private constructor(bytes: Uint8Array, elf: ElfFile, machine: Machine, files: readonly string[]) {
    this.bytes = bytes;
    this.elf = elf;
    this.machine = machine;
    this.files = files;
    this.symbols = new Symbols(elf, files[0] ?? UNNAMED);
  }

  /** `bytes` is a linked ELF file, and `ram` is mapped beside the board's own. */
  static async load(
    bytes: Uint8Array,
    board: Board,
    ram?: AddressRange,
    files: readonly string[] = [],
    pace: Pace = {},
  ): Promise<Program> {
    return new Program(bytes, readElf(bytes, files[0] ?? UNNAMED), await Machine.load(bytes, board, ram, pace), files);
  }

  /** The same program on another machine, at the start of the call that this one last entered. */
  async again(): Promise<Program> {
    const { address, args, options } = this.machine.entered!;
    const other = new Program(
      this.bytes,
      this.elf,
      await Machine.load(this.bytes, this.board, this.machine.ram),
      this.files,
    );
    other.machine.enter(address, args, options);
    return other;
  }

  get board(): Board {
    return this.machine.board;
  }

  get sourceMap(): SourceMap {
    return (this.#sourceMap ??= readSourceMap(this.elf));
  }

  get annotations(): readonly Annotation[] {
    return (this.#annotations ??= readAnnotations(this.elf));
  }

  /** At least the contracts, and the regions and `let`s with these names. A whole scheme has far more than those. */
  annotationsNamed(names: readonly string[]): readonly Annotation[] {
    return this.#annotations ?? readAnnotations(this.elf, new RegExp(`^\\s*\\w+\\s+(${names.join('|') || '$'})\\b`));
  }

  /** The bytes of code, constants and initial values. */
  get flashBytes(): number {
    return flashBytesOf(this.elf);
  }

  /** The bytes of RAM that the program's variables take. */
  get staticBytes(): number {
    const variables = this.elf.sections.filter(({ flags }) => flags.allocated && flags.writable);
    return variables.reduce((sum, section) => sum + section.size, 0);
  }

  /** Where the board's RAM is free from, above the program's variables. */
  get firstFreeAddress(): number {
    const { address: start, bytes } = this.board.ram;
    const offset = this.board.cpu === 'avr' ? AVR_DATA_SPACE : 0;
    const ends = this.elf.segments.map(({ address, size }) => address + size - offset);
    return Math.max(start, ...ends.filter((end) => end <= start + bytes));
  }

  /** The address of a function's first byte. */
  addressOf(symbol: string): number {
    const { address } = this.symbols.find(symbol);
    return address - (address % 2);
  }

  /** Calls a function on a freshly reset machine. Throws a `GuestFault` if it does not return. */
  call<const Args extends readonly CallArgument[] = []>(
    symbol: string,
    args?: Args,
    options: FunctionCallOptions = {},
  ): CallResult<Args> {
    return callFunction({ program: this, symbol, args: args ?? [], options }) as CallResult<Args>;
  }

  /** Runs the program as firmware, from reset until it ends or faults. */
  exec(options: ResetOptions = {}): ExecResult {
    return execFirmware(this, options);
  }

  /** Resets the machine and stops at a function's first instruction. Returns the addresses of the buffers. */
  enter(symbol: string, args: readonly Argument[] = [], options?: CallOptions): number[] {
    return this.machine.enter(this.addressOf(symbol), args, options);
  }

  /** The fault that the machine has stopped at, if it has, with its address and source line. */
  faultOf({ fault, pc, previous }: MachineState): GuestFault | undefined {
    if (!fault) return undefined;
    // Where there is no code there is no source line either, so blame the instruction that led there.
    const address = fault.kind === 'bad-fetch' && fault.detail === pc ? (previous?.address ?? pc) : pc;
    const frame = this.sourceMap.stackAt(address).at(-1);
    const location = { address, ...(frame && { file: frame.file, line: frame.line }) };
    const trap = trapAt(this.symbols.traps, fault, pc, this.board);
    const cause = trap ? explainUndefined(trap.name, this) : explainFault(fault, this.board);
    const place = frame ? undefined : this.symbols.describe(address);
    const message = place ? `${cause}\nThis was at ${place}. ${this.sourceMap.explainGaps()}` : cause;
    return new GuestFault(trap ? 'undefined-symbol' : fault.kind, message, location);
  }

  /** Runs until the function returns. Throws a `GuestFault` if it does not. */
  finish(): MachineState {
    this.machine.finish();
    const state = this.machine.state();
    const fault = this.faultOf(state);
    if (fault) throw fault;
    return state;
  }
}
