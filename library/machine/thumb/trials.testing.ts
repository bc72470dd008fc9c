// Random instructions from the encoding table, each with a state in which it runs without a fault.

import type { AddressRange, Board } from '../../../emulator/boards.ts';
import type { Encoding, FieldValues } from '../../../emulator/isa/encoding.ts';
import { exampleWord } from '../../../emulator/isa/examples.ts';
import { featuresOf, type Feature } from '../../../emulator/isa/features.ts';
import { PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import { THUMB } from '../../../emulator/isa/thumb/index.ts';
import { decodeFields, layOut, type Layout } from '../../../emulator/isa/layout.ts';
import type { Dice } from '../dice.testing.ts';
import type { Pace } from '../engine.ts';
import { Machine } from '../machine.ts';
import { loadSnippet } from '../snippet.testing.ts';

/** A state is the registers, the xPSR, s0 to s31 and the FPSCR (0 where there are none), and a window of memory. */
export const FLAGS = 16;
export const SINGLES = 17;
export const FPSCR = SINGLES + 32;
export const DATA = FPSCR + 1;
export const DATA_WORDS = 44;
export const STATE_WORDS = DATA + DATA_WORDS;
export const CODE_BYTES = 24;

/** The code stands in the middle, so that every literal is in reach. */
export const TRIAL_RAM: AddressRange = { address: 0x20000000, bytes: 0x4000 };

interface TrialInstruction {
  readonly layout: Layout;
  readonly address: number;
  readonly word: number;
}

/** One instruction, an IT block or a few exclusives. Only the last may branch. */
export interface Trial {
  readonly instructions: readonly TrialInstruction[];
  readonly code: Uint8Array;
  readonly start: Uint32Array;
  /** Of the window, which holds all that the instructions access. */
  readonly dataAddress: number;
}

const CODE_ADDRESS = TRIAL_RAM.address + TRIAL_RAM.bytes / 2;
const BREAKPOINT_BYTE = 0xbe;
/** An access starts this far into the window, which leaves room for the longest list and a margin on each side. */
const FIRST_OFFSET = 16;
const OFFSETS = 20;

const REGISTER_FIELDS = Object.keys(THUMB.fields).filter((name) => THUMB.fields[name]!.kind === 'register');
/** `isb` may stand anywhere in an IT block, but Unicorn then forgets the rest of the block. */
const BRANCH_OPS = ['b', 'b_if', 'bl', 'bx', 'blx', 'cbz', 'cbnz', 'table_branch', 'isb'];

const accessesMemory = (op: string): boolean => /^(load|store|table_branch)/.test(op);
const loadsPc = (op: string, { rt, list = 0 }: FieldValues): boolean =>
  op.startsWith('load') && (rt === PC || list >> PC !== 0);
const branches = (op: string, fields: FieldValues): boolean =>
  BRANCH_OPS.includes(op) || loadsPc(op, fields) || (fields.rd ?? fields.rdn) === PC;
const countBits = (bits: number): number => bits.toString(2).replaceAll('0', '').length;

function registersNamed(fields: FieldValues): number {
  let mask = fields.list ?? 0;
  for (const name of REGISTER_FIELDS) if (name in fields) mask |= 1 << fields[name]!;
  return mask;
}

/** From the base to the lowest address, without any index register. */
function constantOffset({ list, single_list, double_list, add, post_index, imm = 0 }: FieldValues): number {
  const floatList = single_list ?? double_list;
  if (floatList !== undefined) return add ? 0 : -4 * (floatList & 0xff);
  if (list !== undefined) return add ? 0 : -4 * countBits(list);
  if (post_index) return 0;
  return add ? imm : -imm;
}

class TrialBuilder {
  readonly #dice: Dice;
  readonly #features: readonly Feature[];
  readonly #instructions: TrialInstruction[] = [];
  #start = new Uint32Array(STATE_WORDS);
  #dataAddress = TRIAL_RAM.address;
  #address: number;
  /** The registers that earlier instructions read or write, and so that a later one may not aim. */
  #named = 0;
  #hasAccess = false;
  #isWindowTaken = false;

  constructor(dice: Dice, features: readonly Feature[]) {
    this.#dice = dice;
    this.#features = features;
    for (let index = 0; index < FLAGS; index++) this.#start[index] = dice.operand();
    for (let index = features.includes('fpu') ? SINGLES : DATA; index < STATE_WORDS; index++) {
      this.#start[index] = index < DATA ? dice.word() : dice.operand();
    }
    this.#start[FPSCR]! &= 0xf7c0009f;
    this.#start[SP]! &= ~3;
    this.#start[PC] = this.#address = CODE_ADDRESS + 2 * dice.below(8);
    this.#start[FLAGS] =
      dice.word() & (features.includes('dsp') ? 0xf80f0000 : features.includes('armv7m') ? 0xf8000000 : 0xf0000000);
  }

  /** Draws from `layouts` until an instruction fits, and returns its fields. */
  add(layouts: readonly Layout[], isLast = true): FieldValues {
    for (;;) {
      const layout = this.#dice.pick(layouts);
      const word = exampleWord(layout, this.#dice.word);
      const fields = decodeFields(layout, word)!;
      const { op } = layout.encoding;
      if ((!isLast && branches(op, fields)) || !this.#prepare(op, fields)) continue;
      this.#instructions.push({ layout, word, address: this.#address });
      this.#named |= registersNamed(fields);
      this.#address += layout.bytes;
      return fields;
    }
  }

  finish(): Trial {
    const code = new Uint8Array(CODE_BYTES).fill(BREAKPOINT_BYTE);
    for (const { layout, address, word } of this.#instructions) {
      const bytes = layout.bytes === 2 ? [word, word >> 8] : [word >> 16, word >> 24, word, word >> 8];
      code.set(bytes, address - this.#start[PC]!);
    }
    return { instructions: this.#instructions, code, start: this.#start, dataAddress: this.#dataAddress };
  }

  /** Changes the start so that the instruction cannot fault. If that fails, nothing has changed. */
  #prepare(op: string, fields: FieldValues): boolean {
    if (op === 'bx' || op === 'blx') {
      if (fields.rm === SP || fields.rm === PC || this.#isNamed(fields.rm)) return false;
      this.#start[fields.rm!]! |= 1;
    }
    if (!accessesMemory(op)) return true;

    const isLiteral = fields.rn === PC && fields.rm === undefined;
    const needsOwnWindow = isLiteral || loadsPc(op, fields);
    if (this.#isWindowTaken || (needsOwnWindow && this.#hasAccess)) return false;
    const address = isLiteral ? this.#frameLiteral(op, fields) : this.#aimRegisters(op, fields);
    if (address === undefined) return false;
    if (loadsPc(op, fields)) {
      this.#start[DATA + (address - this.#dataAddress) / 4 + countBits(fields.list ?? 1) - 1]! |= 1;
    }
    this.#hasAccess = true;
    this.#isWindowTaken = needsOwnWindow;
    return true;
  }

  #alignmentOf(op: string, fields: FieldValues): number {
    if (/pair|multiple|float/.test(op) || loadsPc(op, fields)) return 4;
    return op.endsWith('exclusive') || !this.#features.includes('armv7m') ? fields.bytes! : 1;
  }

  #isNamed(register: number | undefined): boolean {
    return register !== undefined && register !== PC && ((this.#named >> register) & 1) !== 0;
  }

  /** Moves the window to the literal, and returns the literal's address. */
  #frameLiteral(op: string, fields: FieldValues): number | undefined {
    const address = ((this.#address + 4) & ~3) + constantOffset(fields);
    const mayBeCode = Math.abs(address - this.#start[PC]!) <= CODE_BYTES;
    if (address % this.#alignmentOf(op, fields) !== 0 || (mayBeCode && loadsPc(op, fields))) return undefined;
    this.#dataAddress = (address & ~3) - FIRST_OFFSET;
    return address;
  }

  /** Points the base and index into the window, and returns the lowest address accessed. */
  #aimRegisters(op: string, fields: FieldValues): number | undefined {
    const { rn, rm, amount = 0 } = fields;
    if (this.#isNamed(rn) || this.#isNamed(rm)) return undefined;
    // Unicorn's exclusive monitor also compares addresses, so all exclusives use the same one.
    const further = op.endsWith('exclusive') ? 0 : this.#dice.below(OFFSETS) & -this.#alignmentOf(op, fields);
    const wanted = this.#dataAddress + FIRST_OFFSET + further;
    const registers = this.#start.slice();
    const base = (): number => (rn === PC ? this.#address + 4 : registers[rn!]!);
    const offset = (): number => (rm === undefined ? constantOffset(fields) : registers[rm]! << amount);
    if (rn === PC) registers[rm!] = (wanted - base()) >> amount;
    else if (rn === rm) registers[rn!] = wanted / (1 + 2 ** amount);
    else registers[rn!] = wanted - offset();
    registers[SP]! &= ~3;

    const address = (base() + offset()) >>> 0;
    if (address % this.#alignmentOf(op, fields) !== 0) return undefined;
    this.#start = registers;
    return address;
  }
}

/** Returns a function that draws trials, in which each of `encodings` comes up about equally often. */
export function trialsOf(encodings: readonly Encoding[], dice: Dice): () => Trial {
  const layouts = encodings.map((encoding) => layOut(encoding, THUMB));
  const where = (holds: (encoding: Encoding) => boolean): Layout[] => layouts.filter((each) => holds(each.encoding));
  const features = [...new Set(encodings.map(({ needs }) => needs))];
  const its = where(({ op }) => op === 'it');
  const alone = where(({ op }) => op !== 'it');
  const conditional = where(({ op, syntax }) => syntax.includes('{c}') && !op.endsWith('exclusive'));
  const clearExclusive = where(({ op }) => op === 'clear_exclusive');
  const exclusives = [1, 2, 4].map((bytes) =>
    ['load_exclusive', 'store_exclusive'].map((name) =>
      where(({ op, implies }) => op === name && implies?.bytes === bytes),
    ),
  );

  const addItBlock = (trial: TrialBuilder): void => {
    const mask = trial.add(its).mask!;
    for (let left = 4 - Math.log2(mask & -mask); left > 0; left--) trial.add(conditional, left === 1);
  };
  const addExclusives = (trial: TrialBuilder): void => {
    const [loads, stores] = dice.pick(exclusives);
    trial.add(loads!);
    if (dice.oneIn(4)) trial.add(clearExclusive);
    trial.add(stores!);
    if (dice.oneIn(2)) trial.add(stores!);
  };
  return () => {
    const trial = new TrialBuilder(dice, features);
    if (!features.includes('armv7m')) trial.add(alone);
    else if (dice.oneIn(4)) addItBlock(trial);
    else if (dice.oneIn(50)) addExclusives(trial);
    else trial.add(alone);
    return trial.finish();
  };
}

/** Unicorn cannot run the first three, and the others raise exceptions or reach state that a trial lacks. */
const LEFT_TO_SYSTEM_TESTS = /^(yield|wfe|wfi|svc|bkpt|udf|mrs|msr.* special|cps)/;

/** With a stack that may grow down to address 0, no value of sp is an overflow. */
const LOW_RAM = { address: 0, bytes: 8 };

/** The rows that trials on this board are drawn from. */
export function trialRowsOf(board: Board): Encoding[] {
  return THUMB.encodings.filter(
    ({ op, syntax, needs }) =>
      featuresOf(board).includes(needs) && op !== 'float_arithmetic' && !LEFT_TO_SYSTEM_TESTS.test(syntax),
  );
}

export async function loadTrialMachine(cpu: string, pace?: Pace): Promise<Machine> {
  const { bytes, board } = await loadSnippet('bx lr', { cpu });
  return Machine.load(bytes, board, LOW_RAM, pace);
}

/** Stops a machine from `loadTrialMachine` at the trial's first instruction. */
export function enterTrial(machine: Machine, { start, code, dataAddress }: Trial): void {
  machine.enter(start[PC]!, [], { stack: LOW_RAM.bytes });
  machine.write(dataAddress, new Uint8Array(start.buffer, 4 * DATA));
  machine.write(start[PC]!, code);
  for (let number = 0; number < PC; number++) machine.setRegister(number, start[number]!);
  machine.setRegister('flags', start[FLAGS]!);
  if (machine.board.cpu === 'cortex-m4') {
    for (let number = 0; number < 32; number++) machine.setFloatRegister(number, start[SINGLES + number]!);
    machine.setFloatRegister('fpscr', start[FPSCR]!);
  }
}
