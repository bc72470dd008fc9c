// Instructions with an operand that is not known where they stand: a label, or a symbol that is defined further down.

import type { Assembly } from '../assembly.ts';
import { isNumber, type Value } from '../expressions/resolve.ts';
import { addWord, patchMatch, type Match } from '../instructions/match.ts';
import { NUMBER, withValue, type Operand } from '../instructions/operands.ts';
import { offsetOf, type Pass, type Position, type Tail } from '../sections/section.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import type { ThumbDatum, ThumbInstruction } from './instruction.ts';
import { PC_LEAD } from './kinds.ts';
import { stemOf } from './notation.ts';
import type { Selector } from './select.ts';

/** For the branches that the linker can finish: by op, then size. */
const BRANCH_RELOCATIONS: Readonly<Record<string, Readonly<Record<number, string>>>> = {
  b: { 2: 'R_ARM_THM_JUMP11', 4: 'R_ARM_THM_JUMP24' },
  b_if: { 2: 'R_ARM_THM_JUMP8', 4: 'R_ARM_THM_JUMP19' },
  bl: { 4: 'R_ARM_THM_CALL' },
};

const NARROW_BEFORE_KNOWN = /^(lsl|lsr|asr)$/;
const GROWS_WITH_CONSTANT = new Set('add adds sub subs mov movs cmp ldr ldrb ldrh str strb strh'.split(' '));

/** Trying the narrow encoding takes about as long as this many steps through an expression. */
const STEPS_PER_ATTEMPT = 8;

const datumOf = (operand: Operand): ThumbDatum | undefined => operand.pending;

/**
 * GNU leaves it to the layout to widen an instruction whose constant alone keeps it from being narrow. That decides
 * which labels look word-aligned in the first pass, and so which loads and `adr`s around it end up wide.
 */
export function noteWideConstant(instruction: ThumbInstruction, selector: Selector, assembly: Assembly): void {
  const { mnemonic, operands, bytes } = instruction;
  if (bytes !== undefined || !GROWS_WITH_CONSTANT.has(mnemonic)) return;
  const index = operands.findIndex(({ shape }) => shape === NUMBER);
  const constant = operands[index];
  if (!constant || Object.is(constant.value, -0)) return;
  const withZero = { ...instruction, operands: operands.with(index, withValue(constant, 0)), bytes: 2 } as const;
  // The instruction's four bytes are in place, so the first guess takes two away.
  if (selector.direct(withZero)) assembly.section.addTail({ spot: instruction.spot, firstGuess: -2, measure: () => 0 });
}

/** Reserves room for the instruction, and returns a match that holds all but its pending fields. */
export function addPending(instruction: ThumbInstruction, selector: Selector, assembly: Assembly): Match {
  // Up to two attempts here, and one at the end.
  assembly.budget.steps.spend(3 * STEPS_PER_ATTEMPT, instruction.spot);
  const first = selector.select(instruction);
  const mayGrow = first.form.layout.bytes === 2 && instruction.bytes === undefined;
  const wide = mayGrow ? selector.attempt({ ...instruction, bytes: 4 }) : undefined;
  new PendingInstruction(instruction, first, selector, assembly).add(wide !== undefined);
  return first;
}

class PendingInstruction implements Tail {
  readonly firstGuess = 2;
  readonly #instruction: ThumbInstruction;
  readonly #op: string;
  readonly #stem: string;
  readonly #selector: Selector;
  readonly #assembly: Assembly;
  readonly #position: Position;
  #bytes: 2 | 4;
  #isSettled = false;

  constructor(instruction: ThumbInstruction, { form }: Match, selector: Selector, assembly: Assembly) {
    this.#instruction = instruction;
    this.#op = form.encoding.op;
    this.#stem = stemOf(form.encoding);
    this.#selector = selector;
    this.#assembly = assembly;
    this.#position = assembly.section.here();
    this.#bytes = form.layout.bytes;
  }

  get spot(): Spot {
    return this.#instruction.spot;
  }

  /** Of two sizes, a label takes the one that the layout finds, and a number the wide one, except in a shift. */
  add(hasTwoSizes: boolean): void {
    const assembly = this.#assembly;
    const { operands, spot } = this.#instruction;
    for (const { pending } of operands) if (pending) assembly.resolver.markTargets(pending.expression, spot);
    if (hasTwoSizes && operands.some((operand) => datumOf(operand)?.relativeTo)) {
      assembly.startInstruction(spot);
      assembly.section.addTail(this);
    } else {
      if (hasTwoSizes && !NARROW_BEFORE_KNOWN.test(this.#stem)) this.#bytes = 4;
      addWord({ word: 0, byteCount: this.#bytes }, assembly, spot);
      if (this.#bytes === 4) noteWideConstant(this.#instruction, this.#selector, assembly);
    }
    assembly.afterLayout(spot, () => this.#finish());
  }

  /**
   * Staying wide for good is what ends the passes. While the code before it is growing, though, its label may be out
   * of line only for the moment, so then it gets another chance.
   */
  measure(offset: number, pass: Pass): number {
    if (this.#isSettled) return this.#bytes;
    this.#assembly.budget.steps.spend(STEPS_PER_ATTEMPT, this.spot);
    this.#bytes = this.#fitsNarrow(offset, pass) ? 2 : 4;
    this.#isSettled = this.#bytes === 4 && pass.growth <= 0;
    return this.#bytes;
  }

  #fitsNarrow(offset: number, pass: Pass): boolean {
    const instruction = this.#instruction;
    const index = instruction.operands.findIndex((operand) => datumOf(operand)?.relativeTo);
    const operand = instruction.operands[index]!;
    const { plus: label, addend } = this.#resolve(operand);
    if (!label?.position || label.position.fragment.section !== this.#position.fragment.section) return false;
    const isBranch = this.#op in BRANCH_RELOCATIONS;
    const mayBeReplaced = label.binding === 'weak' || (isBranch && label.binding === 'global' && !label.isHidden);
    if (mayBeReplaced || (!isBranch && label.type === 'function')) return false;
    const distance = pass.estimate(label.position) + Number(addend) - pcAt(offset, operand);
    const operands = instruction.operands.with(index, withValue(operand, distance));
    return this.#selector.attempt({ ...instruction, operands, bytes: 2 }) !== undefined;
  }

  #finish(): void {
    const operands = this.#instruction.operands.map((operand) =>
      operand.pending ? withValue(operand, this.#finalValue(operand)) : operand,
    );
    const known = { ...this.#instruction, operands, bytes: this.#bytes };
    // A branch to the next instruction is one short of the reach of `cbz`, and does nothing either way.
    const isIdle = /^cbn?z$/.test(this.#op) && operands[1]!.value === 2 - PC_LEAD;
    const final = isIdle ? { ...known, mnemonic: 'nop', operands: [] } : known;
    patchMatch(this.#selector.attempt(final) ?? this.#refuse(final), this.#position);
  }

  #refuse(known: ThumbInstruction): Match {
    const index = this.#instruction.operands.findIndex((operand) => datumOf(operand)?.isLiteral);
    const toPool = known.operands[index];
    if (toPool && this.#selector.attempt({ ...known, operands: known.operands.with(index, withValue(toPool, 0)) })) {
      const advice = 'put `.ltorg` after a branch nearer to it';
      fail(toPool.spot, `the literal pool is ${toPool.value} bytes away, beyond the reach of this load: ${advice}`);
    }
    return this.#selector.select(known);
  }

  /** 0 where the linker will put the value. */
  #finalValue(operand: Operand): number {
    const { resolver } = this.#assembly;
    const { expression, modifier, relativeTo } = datumOf(operand)!;
    if (relativeTo) return this.#finalDistance(operand);
    if (!modifier) return Number(resolver.numberIfKnown(expression, operand.spot) ?? this.#refuseAddress(operand));
    const value = this.#resolve(operand);
    if (isNumber(value)) return Number(modifier.apply(value.addend));
    this.#assembly.relocate(this.#position, modifier.relocation!, value, operand.spot);
    return 0;
  }

  #finalDistance(operand: Operand): number {
    const { plus: label, addend } = this.#resolve(operand);
    const relocation = BRANCH_RELOCATIONS[this.#op]?.[this.#bytes];
    const isHere = label?.position?.fragment.section === this.#position.fragment.section;
    if (isHere && (!relocation || label.binding === 'local')) {
      const thumbBit = Number(this.#op === 'adr' && label.type === 'function');
      return offsetOf(label.position!) + thumbBit + Number(addend) - pcAt(offsetOf(this.#position), operand);
    }
    if (!relocation) {
      const advice = this.#op.startsWith('cb') ? '' : ': for any other, use `ldr rd, =label`';
      const problem = `${quote(this.#instruction.written)} reaches only the labels of its own section${advice}`;
      return this.#assembly.resolver.refuse(operand.pending!.expression, operand.spot, problem);
    }
    if (!label && this.#assembly.symbols.hasNumericLabel(addend)) {
      fail(
        operand.spot,
        `this is the address ${addend}: write \`${addend}b\` for the label above, or \`${addend}f\` for the one below`,
      );
    }
    const target = { plus: label, addend: addend - BigInt(PC_LEAD) };
    this.#assembly.relocate(this.#position, relocation, target, operand.spot);
    return 0;
  }

  #resolve({ pending, spot }: Operand): Value {
    return this.#assembly.resolver.address(pending!.expression, spot);
  }

  #refuseAddress({ pending, spot }: Operand): never {
    const advice = 'load an address with `ldr rd, =label`';
    return this.#assembly.resolver.refuse(pending!.expression, spot, `this must be a constant: ${advice}`);
  }
}

function pcAt(offset: number, operand: Operand): number {
  return datumOf(operand)!.relativeTo === 'pc' ? offset + PC_LEAD : (offset + PC_LEAD) & ~3;
}
