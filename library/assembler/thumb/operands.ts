// Reads the operands of a Thumb instruction.

import type { Assembly } from '../assembly.ts';
import type { Datum, Modifier } from '../dialect.ts';
import { LIST, NUMBER, numberOperand, REGISTER, WORD, type Operand } from '../instructions/operands.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, type Spot } from '../text/line.ts';
import { takeFloatOperand } from './float-operands.ts';
import type { ThumbDatum } from './instruction.ts';
import type { Mnemonic } from './mnemonics.ts';
import type { ThumbRegisters } from './registers.ts';

/** `=VALUE` */
export const LITERAL = '=';

const MOST_OPERANDS = 10;
const SHIFT_NAME = /^(lsl|lsr|asr|ror|asl|rrx)$/i;
const HALF = /:\s*(?:lower|upper)16\s*:/iy;
const HALVES: Readonly<Record<'lower' | 'upper', Modifier>> = {
  lower: { apply: (value) => value & 0xffffn, relocation: 'R_ARM_THM_MOVW_ABS_NC' },
  upper: { apply: (value) => (value >> 16n) & 0xffffn, relocation: 'R_ARM_THM_MOVT_ABS' },
};

export class OperandReader {
  readonly #assembly: Assembly;
  readonly #registers: ThumbRegisters;

  constructor(assembly: Assembly, registers: ThumbRegisters) {
    this.#assembly = assembly;
    this.#registers = registers;
  }

  read(cursor: Cursor, mnemonic: Mnemonic): Operand[] {
    const operands: Operand[] = [];
    cursor.forEachItem(() => {
      if (operands.length > MOST_OPERANDS) fail(cursor, 'no instruction has this many operands');
      takeMark('[', cursor, operands);
      operands.push(this.#operand(cursor, mnemonic, operands.length));
      takeMark(']', cursor, operands);
      takeMark('!', cursor, operands);
    });
    if (operands.some(({ shape }) => shape === '[') && !operands.some(({ shape }) => shape === ']'))
      cursor.expected('`]`');
    return operands;
  }

  #operand(cursor: Cursor, mnemonic: Mnemonic, index: number): Operand {
    const spot = cursor.spot();
    if (index === mnemonic.labelIndex) return this.#label(cursor, spot);
    if (index === mnemonic.wordIndex) return this.#word(cursor, spot);
    const float = mnemonic.isFloat && takeFloatOperand(cursor, mnemonic.name, this.#registers, this.#assembly);
    if (float) return float;
    const register = this.#takeRegister(cursor);
    if (register !== undefined) return { shape: REGISTER, value: register, spot };
    if (cursor.take('{')) return { shape: LIST, value: this.#list(cursor), spot };
    if (cursor.take('=')) return { shape: LITERAL, value: NaN, spot, pending: this.#datum(cursor, mnemonic) };
    if (index >= 2 && SHIFT_NAME.test(cursor.peekWord())) return this.#shift(cursor, mnemonic, spot);
    return this.#number(NUMBER, cursor, mnemonic, spot);
  }

  /** An offset register may have a plus sign. */
  #takeRegister(cursor: Cursor): number | undefined {
    const { offset } = cursor;
    cursor.take('+');
    const register = this.#registers.take(cursor);
    if (register === undefined) cursor.offset = offset;
    return register;
  }

  #list(cursor: Cursor): number {
    let mask = 0;
    do {
      const spot = cursor.spot();
      const first = this.#registers.expect(cursor);
      const last = cursor.take('-') ? this.#registers.expect(cursor) : first;
      if (last < first) fail(spot, 'a range of registers must start with the lowest');
      mask |= (2 << last) - (1 << first);
    } while (cursor.take(','));
    cursor.expect('}');
    return mask;
  }

  #shift(cursor: Cursor, mnemonic: Mnemonic, spot: Spot): Operand {
    const name = cursor.expectName().toLowerCase().replace('asl', 'lsl');
    if (name === 'rrx') return { shape: name, value: 0, spot };
    const register = this.#registers.take(cursor);
    if (register !== undefined) return { shape: `${name} ${REGISTER}`, value: register, spot };
    return this.#number(`${name} ${NUMBER}`, cursor, mnemonic, spot);
  }

  #word(cursor: Cursor, spot: Spot): Operand {
    if (/[a-z]/i.test(cursor.next)) return { shape: WORD, value: 0, word: cursor.expectName().toLowerCase(), spot };
    cursor.take('#');
    return { shape: WORD, value: Number(this.#assembly.readConstant(cursor)), spot };
  }

  #label(cursor: Cursor, spot: Spot): Operand {
    cursor.take('#');
    const pending: ThumbDatum = { expression: this.#assembly.readExpression(cursor), relativeTo: 'pc' };
    return { shape: NUMBER, value: NaN, spot, pending };
  }

  #number(shape: string, cursor: Cursor, mnemonic: Mnemonic, spot: Spot): Operand {
    const datum = this.#datum(cursor, mnemonic);
    const known = this.#assembly.resolver.numberIfKnown(datum.expression, spot);
    if (known === 0n && /^#?\s*-/.test(cursor.text.slice(spot.offset))) return { shape, value: -0, spot };
    return numberOperand(shape, datum, known, spot);
  }

  #datum(cursor: Cursor, { name }: Mnemonic): Datum {
    if (!cursor.take('#')) cursor.take('$');
    if (cursor.next !== ':') return { expression: this.#assembly.readExpression(cursor) };
    const spot = cursor.spot();
    const half = cursor.takeMatch(HALF) ?? cursor.expected('`:lower16:` or `:upper16:`');
    const isLower = /lower/i.test(half);
    if (name !== (isLower ? 'movw' : 'movt')) fail(spot, '`:lower16:` goes with `movw`, and `:upper16:` with `movt`');
    return { expression: this.#assembly.readExpression(cursor), modifier: isLower ? HALVES.lower : HALVES.upper };
  }
}

function takeMark(mark: string, cursor: Cursor, operands: Operand[]): void {
  if (cursor.next !== mark) return;
  operands.push({ shape: mark, value: 0, spot: cursor.spot() });
  cursor.skip(1);
}
