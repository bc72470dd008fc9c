import { LR, PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import type { RegisterSyntax } from '../annotations/parse.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote } from '../text/line.ts';

const numbered = (prefix: string, count: number, from = 0): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${from + index}`);

/** With the names of the procedure call standard. */
const BUILT_IN = new Map(
  [
    ...numbered('r', 16).map((name, number) => [name, number] as const),
    ...[...numbered('a', 4, 1), ...numbered('v', 8, 1)].map((name, number) => [name, number] as const),
    ...Object.entries({ wr: 7, sb: 9, sl: 10, fp: 11, ip: 12, sp: SP, lr: LR, pc: PC }),
  ].flatMap(([name, number]) => [[name, number] as const, [name.toUpperCase(), number] as const]),
);

/** The built-in names, and those that `.req` has added. */
export class ThumbRegisters implements RegisterSyntax {
  readonly names = [...numbered('r', 13), 'sp', 'lr', 'pc'];
  readonly bits = 32;
  readonly takesNumbers = false;
  readonly #numbers = new Map(BUILT_IN);

  numberOf(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  lookUp(name: string): number[] | undefined {
    const number = this.#numbers.get(name);
    return number === undefined ? undefined : [number];
  }

  take(cursor: Cursor): number | undefined {
    const name = cursor.peekWord();
    const number = this.#numbers.get(name);
    if (number !== undefined) cursor.skip(name.length);
    return number;
  }

  expect(cursor: Cursor): number {
    return this.take(cursor) ?? cursor.expected('a register');
  }

  /** As in GNU, the name also works in upper and in lower case, and a name that is taken keeps its register. */
  addAlias(name: string, cursor: Cursor): void {
    const number = this.expect(cursor);
    if (this.#numbers.has(name)) return;
    for (const spelling of spellings(name)) if (!this.#numbers.has(spelling)) this.#numbers.set(spelling, number);
  }

  removeAlias(cursor: Cursor): void {
    const spot = cursor.spot();
    const name = cursor.expectName();
    if (!this.#numbers.has(name)) fail(spot, `${quote(name)} is not the name of a register`);
    for (const spelling of spellings(name)) if (!BUILT_IN.has(spelling)) this.#numbers.delete(spelling);
  }
}

const spellings = (name: string): string[] => [name, name.toUpperCase(), name.toLowerCase()];

export const THUMB_REGISTERS: RegisterSyntax = new ThumbRegisters();
