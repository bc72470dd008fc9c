// Matches operands against forms, and makes the instruction word.

import type { FieldValues } from '../../../emulator/isa/encoding.ts';
import type { Feature } from '../../../emulator/isa/features.ts';
import { encodeFields } from '../../../emulator/isa/layout.ts';
import { firstBrokenRule, type Rule, type Term } from '../../../emulator/isa/rules.ts';
import { writeInteger } from '../../elf/little-endian.ts';
import type { Assembly } from '../assembly.ts';
import type { Repeats } from '../repeats.ts';
import { offsetOf, type Position } from '../sections/section.ts';
import type { Cursor } from '../text/cursor.ts';
import type { Spot } from '../text/line.ts';
import type { Form, Slot } from './forms.ts';
import { isInRange, type Operand } from './operands.ts';

/** An instruction whose operands have been read. */
export interface Instruction {
  /** The mnemonic as the source has it, for messages. */
  readonly written: string;
  readonly spot: Spot;
  readonly mnemonic: string;
  readonly operands: readonly Operand[];
  /** Fields that are part of the written mnemonic. */
  readonly given?: FieldValues;
}

export interface Match {
  readonly form: Form;
  readonly values: FieldValues;
}

export function isPending({ operands }: Instruction): boolean {
  return operands.some((operand) => operand.pending);
}

export function hasShape({ slots }: Form, operands: readonly Operand[]): boolean {
  if (slots.length !== operands.length) return false;
  for (let index = 0; index < slots.length; index++) if (slots[index]!.shape !== operands[index]!.shape) return false;
  return true;
}

/** Until a pending operand is known it fits anywhere, and the rules about it wait. */
export function matchForm(form: Form, instruction: Instruction, features: readonly Feature[]): Match | undefined {
  if (!hasShape(form, instruction.operands) || !features.includes(form.encoding.needs)) return undefined;
  const { values, filled } = fillSlots(form, instruction);
  if (filled < form.slots.length) return undefined;
  return brokenRule(form, values, instruction) ? undefined : { form, values };
}

export function brokenRule(
  { encoding: { rules } }: Form,
  values: FieldValues,
  instruction: Instruction,
): Rule | undefined {
  if (!rules || !isPending(instruction)) return firstBrokenRule(rules, values);
  const isDecidable = ({ holds }: Rule): boolean => fieldsIn(holds).every((name) => Number.isFinite(values[name]));
  return firstBrokenRule(rules.filter(isDecidable), values);
}

export function fieldsIn(term: Term): string[] {
  if (typeof term === 'object') return [...fieldsIn(term[0]), ...fieldsIn(term[2])];
  return typeof term === 'string' ? [term] : [];
}

/** Fills the fields from the left, and counts the operands that fitted before one did not. */
export function fillSlots({ slots, fixed }: Form, instruction: Instruction): { values: FieldValues; filled: number } {
  const values = instruction.given ? { ...fixed, ...instruction.given } : { ...fixed };
  let filled = 0;
  while (filled < slots.length && fillSlot(slots[filled]!, instruction.operands[filled]!, values)) filled++;
  return { values, filled };
}

function fillSlot({ exact, field }: Slot, operand: Operand, values: Record<string, number>): boolean {
  if (!field) return exact === undefined || exact === operand.value;
  if (operand.pending) return true;
  const { names, kind, range, sign } = field;
  let value = kind.read ? kind.read(operand, values) : operand.value;
  if (value === undefined || (sign === '-' && value >= 0)) return false;
  if (sign === '±' && Number.isNaN(values.add)) values.add = Number(value >= 0);
  if (sign) value = Math.abs(value);
  if (!isInRange(value, range) && !Number.isNaN(value)) return false;
  for (const name of names) {
    if (values[name] !== value && !Number.isNaN(values[name])) return false;
    values[name] = value;
  }
  return true;
}

/** A 32-bit instruction is two little-endian halfwords, with the high one first. */
export function inMemoryOrder(word: number, byteCount: number): number {
  return byteCount === 4 ? (word << 16) | (word >>> 16) : word;
}

/** Adds an instruction's bytes to the present section, and returns where they start. */
export function addWord({ word, byteCount }: Encoded, assembly: Assembly, spot: Spot): Position {
  const position = assembly.startInstruction(spot);
  assembly.section.fixed.integer(inMemoryOrder(word, byteCount), byteCount);
  return position;
}

export interface Encoded {
  readonly word: number;
  readonly byteCount: number;
}

export function encode({ form: { layout }, values }: Match): Encoded {
  return { word: encodeFields(layout, values), byteCount: layout.bytes };
}

/** Adds the instruction again if its line has been seen with the same constants, and skips its operands. */
export function replay(repeats: Repeats<Encoded>, cursor: Cursor, assembly: Assembly, spot: Spot): boolean {
  const known = repeats.find(cursor.line);
  if (!known) return false;
  addWord(known, assembly, spot);
  cursor.offset = cursor.text.length;
  return true;
}

/** Fills in an instruction that had to wait for the layout. */
export function patchMatch({ form: { layout }, values }: Match, position: Position): void {
  const word = inMemoryOrder(encodeFields(layout, values), layout.bytes);
  writeInteger(position.fragment.section.bytes, offsetOf(position), layout.bytes, word);
}
