// Reads the operands of an AVR instruction. A register may be any expression, and a symbol may be called `x` or `r1`,
// so it is the place of an operand that says how to read it.

import type { Assembly } from '../assembly.ts';
import type { Expression } from '../expressions/symbols.ts';
import type { Form, Slot } from '../instructions/forms.ts';
import { NUMBER, numberOperand, REGISTER, type Operand } from '../instructions/operands.ts';
import type { Position } from '../sections/section.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote } from '../text/line.ts';
import { readByteOperand } from './modifiers.ts';
import { pairNumber, registerNumber } from './registers.ts';

const POINTER = /-?\s*[xyz]\b(?:\s*\+)?/iy;
const MOST_OPERANDS = 4;

/** `model` is any form of the mnemonic that has all its operands. */
export function readOperands(cursor: Cursor, model: Form, assembly: Assembly): Operand[] {
  // In an AVR instruction, GNU's `.` is the address of the next one.
  const next = (): Position => {
    const { fragment, fixedOffset } = assembly.section.here();
    return { fragment, fixedOffset: fixedOffset + model.layout.bytes };
  };
  const readExpression = (): Expression => assembly.symbols.parse(cursor, next);
  const operands: Operand[] = [];
  cursor.forEachItem(() => {
    if (operands.length === MOST_OPERANDS) fail(cursor, 'no instruction has this many operands');
    const slot = model.slots[operands.length] ?? { shape: NUMBER };
    operands.push(readOperand(cursor, slot, readExpression, assembly));
  });
  return operands;
}

function readOperand(cursor: Cursor, slot: Slot, readExpression: () => Expression, assembly: Assembly): Operand {
  const spot = cursor.spot();
  if (slot.shape === REGISTER) return { shape: REGISTER, value: readRegister(cursor, slot, assembly), spot };
  const pointer = slot.shape === NUMBER ? '' : (cursor.takeMatch(POINTER) ?? '').replace(/\s/g, '').toUpperCase();
  if (pointer !== '' && (cursor.atEnd || cursor.next === ',')) return { shape: pointer, value: 0, spot };
  const name = slot.field?.names[0];
  const word = cursor.peekWord();
  if (name === 'byte' && registerNumber(word) !== undefined && !assembly.symbols.find(word))
    cursor.expected('a constant');
  const datum = name === 'byte' ? readByteOperand(cursor, readExpression) : { expression: readExpression() };
  const known = name === 'label' ? undefined : assembly.resolver.numberIfKnown(datum.expression, spot);
  return numberOperand(pointer + NUMBER, datum, known, spot);
}

function readRegister(cursor: Cursor, slot: Slot, assembly: Assembly): number {
  const name = cursor.peekWord();
  const takesPair = slot.field?.range.step === 2;
  const number = registerNumber(name) ?? (takesPair ? pairNumber(name.toUpperCase()) : undefined);
  if (number !== undefined) {
    cursor.skip(name.length);
    return number;
  }
  const spot = cursor.spot();
  const known = assembly.resolver.numberIfKnown(assembly.readExpression(cursor), spot);
  if (known !== undefined) return Number(known);
  const written = cursor.text.slice(spot.offset, cursor.offset).trim();
  fail(spot, `${quote(written)} is not a register: write r0 to r31, or a symbol that was set above to 0 to 31`);
}
