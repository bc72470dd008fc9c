// Thumb statements: instructions with their IT blocks, register aliases, and the directives of Arm's port of GNU.

import { CONDITIONS, PC } from '../../../emulator/isa/thumb/fields.ts';
import type { Assembly, Directives } from '../assembly.ts';
import type { InstructionAssembler } from '../dialect.ts';
import { named, unsupported, withoutEffect } from '../directives/remarks.ts';
import { readAssignment } from '../directives/symbols.ts';
import type { AssemblySymbol } from '../expressions/symbols.ts';
import { addWord, encode, isPending, replay, type Encoded, type Match } from '../instructions/match.ts';
import { REGISTER, type Operand } from '../instructions/operands.ts';
import { Repeats } from '../repeats.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { ALWAYS, CONDITION_NUMBERS, itConditions, itMask } from './conditions.ts';
import { unified } from './divided.ts';
import { hasShapes, implied, type ThumbInstruction } from './instruction.ts';
import { LiteralPools } from './literals.ts';
import { parseMnemonic, type Mnemonic } from './mnemonics.ts';
import { LITERAL, OperandReader } from './operands.ts';
import { addPending, noteWideConstant } from './pending.ts';
import { portabilityAdvice } from './portability.ts';
import { ThumbRegisters } from './registers.ts';
import { rewrite } from './rewrites.ts';
import { Selector } from './select.ts';

const REQ = /\.req(?![\w.$])/iy;
const JUMPS = new Set(['b', 'bl', 'bx', 'blx', 'table_branch']);
const NO_ARM_STATE = 'a Cortex-M runs only Thumb code';

/** Reads the rest of a directive, which must be one of `words`. */
function readChoice(cursor: Cursor, spot: Spot, words: readonly string[], advice: string): string {
  const word = cursor.takeRest().toLowerCase();
  return words.includes(word) ? word : fail(spot, `${quote(cursor.text.trim())} is not supported: ${advice}`);
}

const STATELESS_DIRECTIVES: Directives = {
  '.code': (cursor, _, spot) => void readChoice(cursor, spot, ['16'], NO_ARM_STATE),
  ...unsupported('.arm', NO_ARM_STATE),
  // Clang describes every function for unwinding, and the linker would drop the tables.
  ...withoutEffect('.fnstart .fnend .cantunwind .save .vsave .pad .setfp .movsp'),
  ...unsupported('.personality .personalityindex .handlerdata', 'build without exceptions'),
  // The board decides which instructions there are.
  ...withoutEffect('.thumb .force_thumb .cpu .arch .arch_extension .object_arch .fpu .eabi_attribute'),
  '.thumb_set': (cursor, assembly) => void (readAssignment(cursor, assembly).type = 'function'),
};

export class ThumbAssembler implements InstructionAssembler {
  readonly registers = new ThumbRegisters();
  readonly #assembly: Assembly;
  readonly #operands: OperandReader;
  readonly #selector: Selector;
  readonly #pools: LiteralPools;
  readonly #repeats: Repeats<Encoded>;
  /** The conditions of the instructions that the latest `it` still awaits. */
  #awaited: number[] = [];
  #itSpot: Spot | undefined;
  #isFunctionNext = false;
  #isDivided = false;

  readonly directives: Directives = {
    ...STATELESS_DIRECTIVES,
    '.syntax': (cursor, _, spot) => {
      this.#isDivided = readChoice(cursor, spot, ['unified', 'divided'], 'it is `unified` or `divided`') === 'divided';
      this.#repeats.forget();
    },
    '.thumb_func': () => void (this.#isFunctionNext = true),
    '.unreq': (cursor) => {
      this.registers.removeAlias(cursor);
      this.#noteRenaming();
    },
    ...named('.ltorg .pool', (_, __, spot) => this.#pools.place(spot)),
    '.inst': (cursor) => this.#addWords(cursor),
    '.inst.n': (cursor) => this.#addWords(cursor, 2),
    '.inst.w': (cursor) => this.#addWords(cursor, 4),
  };

  constructor(assembly: Assembly) {
    this.#assembly = assembly;
    this.#operands = new OperandReader(assembly, this.registers);
    this.#selector = new Selector(assembly.board);
    this.#repeats = new Repeats(assembly.symbols);
    this.#pools = new LiteralPools(assembly, this.#selector);
  }

  statement(written: string, cursor: Cursor, spot: Spot): void {
    const { section } = this.#assembly;
    if (cursor.next === '.' && cursor.takeMatch(REQ)) {
      this.#noteRenaming();
      return this.registers.addAlias(written, cursor, spot);
    }
    const condition = this.#awaited.shift();
    const isInItBlock = condition !== undefined;
    if (!isInItBlock && replay(this.#repeats, cursor, this.#assembly, spot)) return section.alignAtLeast(2);
    const mnemonic = parseMnemonic(written, spot);
    const operands = this.#operands.read(cursor, mnemonic);
    const given = fieldsInMnemonic(mnemonic, operands, isInItBlock);
    const { name, bytes } = mnemonic;
    const instruction = { written, spot, mnemonic: name, operands, given, bytes, isInItBlock };
    const tailCount = section.tails.length;
    const match = this.#add(this.#inUnifiedSyntax(instruction));
    checkCondition(mnemonic, condition, spot);
    if (this.#awaited.length > 0 && changesPc(match)) fail(spot, 'a jump must be the last instruction of its IT block');
    if (name === 'it') {
      this.#awaited = itConditions(match.values.mask!, match.values.cond!);
      this.#itSpot = spot;
    } else if (cursor.line.memo && !isInItBlock && !isPending(instruction) && section.tails.length === tailCount) {
      this.#repeats.keep(cursor.line, encode(match));
    }
  }

  noteLabel(label: AssemblySymbol): void {
    if (!this.#isFunctionNext || /^(\.L|\d)/.test(label.name)) return;
    label.type = 'function';
    this.#isFunctionNext = false;
  }

  finish(): void {
    if (this.#awaited.length > 0) fail(this.#itSpot!, 'the file ends before this IT block does');
    this.#pools.placeRemaining();
  }

  #noteRenaming(): void {
    this.#repeats.forget();
    this.#assembly.annotations.repeats.forget();
  }

  #inUnifiedSyntax(written: ThumbInstruction): ThumbInstruction {
    const instruction = this.#isDivided ? unified(written) : written;
    // Like GNU, keep to the `nop` of the cores that had no hints wherever the source may be meant for them.
    const isOldNop = written.mnemonic === 'nop' && (this.#isDivided || !this.#selector.has('armv7m'));
    if (!isOldNop || !hasShapes(written) || written.bytes === 4) return instruction;
    const r8 = implied(REGISTER, written, 8);
    return { ...instruction, mnemonic: 'mov', operands: [r8, r8] };
  }

  #add(written: ThumbInstruction): Match {
    const last = written.operands.at(-1);
    const instruction = last?.shape === LITERAL ? this.#pools.replace(written, last) : written;
    this.#assembly.section.alignAtLeast(2);
    if (isPending(instruction)) return addPending(rewrite(instruction), this.#selector, this.#assembly);
    const match = this.#selector.select(instruction);
    const advice = instruction === written && portabilityAdvice(written, match);
    if (advice) fail(written.spot, `GNU's assembler refuses this spelling: ${advice}`);
    addWord(encode(match), this.#assembly, instruction.spot);
    if (match.form.layout.bytes === 4) noteWideConstant(instruction, this.#selector, this.#assembly);
    return match;
  }

  #addWords(cursor: Cursor, size?: 2 | 4): void {
    cursor.forEachItem(() => {
      const spot = cursor.spot();
      const word = this.#assembly.readCount(cursor, 'the instruction', size === 2 ? 0xffff : 0xffffffff);
      this.#assembly.budget.statements.spend(1, spot);
      this.#assembly.section.alignAtLeast(2);
      addWord({ word, byteCount: size ?? (word > 0xffff ? 4 : 2) }, this.#assembly, spot);
      this.#awaited.shift();
    });
  }
}

/** Outside an IT block a branch holds its own condition, and `it` holds its pattern. */
function fieldsInMnemonic(
  { name, condition = ALWAYS, itLetters }: Mnemonic,
  operands: readonly Operand[],
  isInItBlock: boolean,
): ThumbInstruction['given'] {
  if (itLetters !== undefined) return { mask: itMask(itLetters, CONDITION_NUMBERS.get(operands[0]?.word ?? '') ?? 0) };
  return name === 'b' && !isInItBlock && condition !== ALWAYS ? { cond: condition } : undefined;
}

function checkCondition({ name, condition }: Mnemonic, awaited: number | undefined, spot: Spot): void {
  const own = condition ?? ALWAYS;
  if (name === 'bkpt' ? condition === undefined : own === (awaited ?? ALWAYS)) return;
  if (name === 'bkpt') fail(spot, '`bkpt` takes no condition');
  if (awaited !== undefined) fail(spot, `its IT block needs this to be ${quote(name + (CONDITIONS[awaited] ?? ''))}`);
  if (name !== 'b') fail(spot, `a conditional instruction needs ${quote(`it ${CONDITIONS[own]}`)} before it`);
}

function changesPc({ form, values: { rd, rdn, rt, list = 0 } }: Match): boolean {
  return JUMPS.has(form.encoding.op) || rd === PC || rdn === PC || rt === PC || list >> PC === 1;
}
