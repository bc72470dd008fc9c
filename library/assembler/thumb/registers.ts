import { LR, PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import type { RegisterSyntax } from '../annotations/parse.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';

const numbered = (prefix: string, count: number, from = 0): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${from + index}`);

export const SINGLE = 'single register';
export const DOUBLE = 'double register';

export interface FloatRegister {
  readonly shape: typeof SINGLE | typeof DOUBLE;
  /** A double register has the number of the single one that is its low half. */
  readonly value: number;
}

/** With the names of the procedure call standard. */
const BUILT_IN = new Map<string, number | FloatRegister>(
  [
    ...numbered('r', 16).map((name, number) => [name, number] as const),
    ...[...numbered('a', 4, 1), ...numbered('v', 8, 1)].map((name, number) => [name, number] as const),
    ...Object.entries({ wr: 7, sb: 9, sl: 10, fp: 11, ip: 12, sp: SP, lr: LR, pc: PC }),
    ...numbered('s', 32).map((name, value) => [name, { shape: SINGLE, value }] as const),
    ...numbered('d', 16).map((name, number) => [name, { shape: DOUBLE, value: 2 * number }] as const),
  ].flatMap(([name, number]) => [[name, number] as const, [name.toUpperCase(), number] as const]),
);

/** GNU keeps these for other units' registers. It ignores a `.req` of one, and then refuses each use. */
const RESERVED =
  /^(?:(?:c|cr|p|q|wr|mv[fd]x?)(?:1[0-5]|\d)|[sd](?:3[01]|[12]?\d)|f[0-7]|(?:wcgr|mvax)[0-3]|acc0|fp(?:scr|sid|exc)|vpr)$/;

const isReserved = (name: string): boolean =>
  RESERVED.test(name.toLowerCase()) && spellings(name).lastIndexOf(name) > 0;

/** The built-in names, and those that `.req` has added. */
export class ThumbRegisters implements RegisterSyntax {
  readonly names = [...numbered('r', 13), 'sp', 'lr', 'pc'];
  readonly bits = 32;
  readonly takesNumbers = false;
  readonly #byName = new Map(BUILT_IN);

  numberOf(name: string): number | undefined {
    const register = this.#byName.get(name);
    return typeof register === 'number' ? register : undefined;
  }

  lookUp(name: string): number[] | undefined {
    const number = this.numberOf(name);
    return number === undefined ? undefined : [number];
  }

  take(cursor: Cursor): number | undefined {
    const name = cursor.peekWord();
    const number = this.numberOf(name);
    if (number !== undefined) cursor.skip(name.length);
    return number;
  }

  /** Only floating-point instructions ask, so in others `s0` and `d0` may be symbols. */
  takeFloat(cursor: Cursor): FloatRegister | undefined {
    const name = cursor.peekWord();
    const register = this.#byName.get(name);
    if (typeof register !== 'object') return undefined;
    cursor.skip(name.length);
    return register;
  }

  expect(cursor: Cursor): number {
    return this.take(cursor) ?? cursor.expected('a register');
  }

  /** As in GNU, the name also works in upper and in lower case, and a name that is taken keeps its register. */
  addAlias(name: string, cursor: Cursor, spot: Spot): void {
    const register = this.takeFloat(cursor) ?? this.expect(cursor);
    if (typeof register === 'number' && isReserved(name)) {
      fail(spot, `to GNU's assembler ${quote(name)} is a register of another unit: choose another name`);
    }
    if (this.#byName.has(name)) return;
    for (const spelling of spellings(name)) if (!this.#byName.has(spelling)) this.#byName.set(spelling, register);
  }

  removeAlias(cursor: Cursor): void {
    const spot = cursor.spot();
    const name = cursor.expectName();
    if (!this.#byName.has(name)) fail(spot, `${quote(name)} is not the name of a register`);
    for (const spelling of spellings(name)) if (!BUILT_IN.has(spelling)) this.#byName.delete(spelling);
  }
}

const spellings = (name: string): string[] => [name, name.toUpperCase(), name.toLowerCase()];

export const THUMB_REGISTERS: RegisterSyntax = new ThumbRegisters();
