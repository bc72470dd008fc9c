// Says why no form matches, and what would be allowed. Everything here is derived from the rows.

import type { Board } from '../../../emulator/boards.ts';
import type { FieldValues } from '../../../emulator/isa/encoding.ts';
import { chipTitle, describeNeed } from '../../../emulator/isa/features.ts';
import type { Rule } from '../../../emulator/isa/rules.ts';
import { fail, quote } from '../text/line.ts';
import { splitSyntax, type Form, type Notation, type Slot, type SlotField } from './forms.ts';
import { brokenRule, fieldsIn, fillSlots, hasShape, type Instruction } from './match.ts';
import { alternatives, describeRange, isInRange, NUMBER, REGISTER } from './operands.ts';

interface Attempt {
  readonly form: Form;
  readonly values: FieldValues;
  readonly filled: number;
}

/** The manual's names for an operand that is both, which say nothing to the reader of a list. */
const DESTINATION_AND_SOURCE = /\brd[nm]\b/g;

const NOUNS: Readonly<Record<string, string>> = {
  amount: 'shift',
  lsb: 'lowest bit',
  width: 'width',
  unsigned_width: 'width',
  displacement: 'offset',
  port: 'I/O address',
  bit: 'bit number',
};

/** `forms` are those that the instruction could have taken. */
export function refuseOperands(
  instruction: Instruction,
  forms: readonly Form[],
  notation: Notation,
  board: Board,
): never {
  const { written, operands, spot } = instruction;
  const closest = closestAttempts(
    forms.filter((form) => hasShape(form, operands)),
    instruction,
  );
  if (!closest[0]) refuseShape(instruction, forms);
  const { form, values, filled } = closest[0];
  if (filled < operands.length) fail(operands[filled]!.spot, explainOperand(instruction, closest, notation));

  const rule = brokenRule(form, values, instruction);
  if (!rule) fail(spot, `the ${chipTitle(board)} has no ${quote(written)}: ${describeNeed(form.encoding.needs)}`);
  const culprit = operands[slotOfRule(rule, form)] ?? instruction;
  fail(culprit.spot, `in ${quote(`${written} ${splitSyntax(form.encoding).operands}`.trim())}, ${rule.says}`);
}

/** What the first operand that fits none of `forms` would have to be. They all have the instruction's shape. */
export function explainLimit(instruction: Instruction, forms: readonly Form[], notation: Notation): string | undefined {
  const closest = closestAttempts(forms, instruction);
  if (!closest[0] || closest[0].filled === instruction.operands.length) return undefined;
  return explainOperand(instruction, closest, notation);
}

function refuseShape({ written, operands, spot }: Instruction, forms: readonly Form[]): never {
  // A misspelt register reads as a symbol.
  for (const [index, { pending, spot: operandSpot }] of operands.entries()) {
    const mended = operands.with(index, { shape: REGISTER, value: 0, spot });
    if (pending?.expression.kind !== 'symbol' || !forms.some((form) => hasShape(form, mended))) continue;
    fail(operandSpot, `expected a register, but found ${quote(pending.expression.symbol.name)}`);
  }
  fail(operands[0]?.spot ?? spot, `${quote(written)} takes ${describeSyntaxes(forms)}`);
}

/** Those that got furthest, and of those the widest and the most particular, which allow the most. */
function closestAttempts(forms: readonly Form[], instruction: Instruction): Attempt[] {
  const measures = [
    ({ filled }: Attempt) => filled,
    ({ form }: Attempt) => form.layout.bytes,
    ({ form, filled }: Attempt) => form.slots.slice(0, filled).filter((slot) => slot.exact !== undefined).length,
    ({ form, filled }: Attempt) => Number(form.slots[filled]?.field !== undefined),
  ];
  const attempts = forms.map((form) => ({ form, ...fillSlots(form, instruction) }));
  return measures.reduce((remaining, measure) => {
    const best = Math.max(...remaining.map(measure));
    return remaining.filter((attempt) => measure(attempt) === best);
  }, attempts);
}

function describeSyntaxes(forms: readonly Form[]): string {
  const syntaxes = new Set(
    forms.map((form) => splitSyntax(form.encoding).operands.replace(DESTINATION_AND_SOURCE, 'rd')),
  );
  return alternatives([...syntaxes].map((syntax) => (syntax === '' ? 'no operands' : quote(syntax))));
}

function explainOperand({ written, operands }: Instruction, attempts: readonly Attempt[], notation: Notation): string {
  const { form, filled } = attempts[0]!;
  const operand = operands[filled]!;
  const { field } = form.slots[filled]!;
  const choices = attempts.map((attempt) => describeSlot(attempt.form.slots[filled]!, attempt.values, notation));
  const allowed = [...new Set(choices)].join(', or ');
  if (operand.shape === REGISTER) {
    const isRepeat = field && isInRange(operand.value, field.range);
    return `${quote(written)} takes ${isRepeat ? 'its destination again' : allowed} here`;
  }
  const isOffset = operand.shape === NUMBER && form.slots.some((slot) => slot.shape === '[');
  const noun = field?.kind.noun ?? NOUNS[field?.names[0] ?? ''] ?? (isOffset ? 'offset' : 'constant');
  const found = operand.shape.endsWith(NUMBER) ? `, but it is ${operand.value}` : '';
  return `the ${noun} of ${quote(written)} must be ${allowed}${found}`;
}

function describeSlot({ shape, exact, field }: Slot, earlier: FieldValues, { registerNames }: Notation): string {
  if (!field) return shape === REGISTER ? registerNames[exact!]! : String(exact);
  return field.kind.allowed?.(field.range, earlier) ?? describeSignedRange(field);
}

function describeSignedRange({ range, sign }: SlotField): string {
  const { high, step } = range;
  return describeRange(sign ? { low: -high, high: sign === '-' ? -step : high, step } : range);
}

/** The last operand that the rule speaks of. */
function slotOfRule({ holds }: Rule, { slots }: Form): number {
  const names = fieldsIn(holds);
  return slots.findLastIndex((slot) => slot.field?.names.some((name) => names.includes(name)));
}
