// Reads the text of an annotation, both in the source and as it is stored in a program.

import { parseTree } from '../expressions/parse.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { readString } from '../text/strings.ts';
import type { FormulaLeaf } from './formula.ts';
import type { Bounds, Formula, Parameter, Place, RegisterGroup, Statement, ValueType } from './model.ts';

export interface RegisterSyntax {
  /** The plain name of each register, by number. */
  readonly names: readonly string[];
  readonly bits: 8 | 32;
  /** Whether a constant may stand for the register of that number. */
  readonly takesNumbers: boolean;
  /** The register or pair that a name stands for. */
  lookUp(name: string): RegisterGroup | undefined;
}

/** What the names in an annotation mean. */
export interface Scope {
  readonly registers: RegisterSyntax;
  lookUpRegisters(name: string): RegisterGroup | undefined;
  isArgument(name: string): boolean;
  /** Fails if the name is not that of a constant. */
  constant(name: string, spot: Spot): bigint;
}

/** Unlike a symbol it has no dots inside, because they start a lane or a range. */
const NAME = /\.?[\p{L}_$][\p{L}\w$]*/uy;
const NUMBERED_REGISTER = /r\s*\(/iy;
const GROUP_START = /[\p{L}\w$]+\s*:/uy;
const TYPE = /[iu](?:8|16|24|32|64)\b/y;
const LANE = /\.(?:lo|hi)\b/y;
const MOST_ELEMENTS = 2n ** 24n;

export function parseAnnotation(cursor: Cursor, scope: Scope): Statement {
  const statement = new AnnotationParser(cursor, scope).statement();
  cursor.expectEnd();
  return statement;
}

class AnnotationParser {
  readonly #cursor: Cursor;
  readonly #scope: Scope;

  constructor(cursor: Cursor, scope: Scope) {
    this.#cursor = cursor;
    this.#scope = scope;
  }

  statement(): Statement {
    const cursor = this.#cursor;
    if (cursor.takeWord('let')) return this.#quantity();
    if (cursor.takeWord('begin')) return { form: 'begin', kind: this.#name('the kind of region'), keys: this.#keys() };
    if (cursor.takeWord('end')) return { form: 'end', kind: this.#name('the kind of region') };
    if (cursor.takeWord('in')) return this.#parameter('in');
    if (cursor.takeWord('out')) return this.#parameter('out');
    if (cursor.takeWord('public')) return this.#declassification();
    return cursor.expected('an annotation: `in`, `out`, `let`, `begin`, `end` or `public`');
  }

  #parameter(form: Parameter['form']): Parameter {
    const nameSpot = this.#cursor.spot();
    const { name, type } = this.#declaration();
    if (this.#scope.registers.names.includes(name)) fail(nameSpot, `${quote(name)} is a register: choose another name`);
    const placeSpot = this.#cursor.spot();
    const place = this.#place();
    if (type.length !== undefined && place.kind !== 'memory') {
      fail(placeSpot, 'an array is in memory: put the register that points to it in brackets');
    }
    return { form, name, type, place, ...this.#bounds(type), secret: this.#cursor.takeWord('secret') };
  }

  #quantity(): Statement {
    const { name, type } = this.#declaration();
    const spot = this.#cursor.spot();
    const value = this.#formula();
    if (type.length !== undefined && value.kind !== 'memory') fail(spot, 'an array must be a place in memory');
    return { form: 'let', name, type, value, ...this.#bounds(type) };
  }

  #declassification(): Statement {
    const cursor = this.#cursor;
    const place = this.#place();
    const extent = place.kind === 'memory' && cursor.takeWord('bytes') ? { bytes: this.#formula() } : {};
    const spot = cursor.spot();
    const reason = readString(cursor);
    if (reason.trim() === '') fail(spot, 'say why this may be known');
    return { form: 'public', place, ...extent, reason };
  }

  /** `NAME: TYPE =` */
  #declaration(): { name: string; type: ValueType } {
    const cursor = this.#cursor;
    const name = this.#name('a name');
    cursor.expect(':');
    const written = cursor.takeMatch(TYPE) ?? cursor.expected('a type: `i` or `u`, then 8, 16, 24, 32 or 64');
    const type = { signed: written.startsWith('i'), bits: Number(written.slice(1)) as ValueType['bits'] };
    const length = cursor.take('[') ? this.#length() : undefined;
    cursor.expect('=');
    return { name, type: length === undefined ? type : { ...type, length } };
  }

  #length(): number {
    const spot = this.#cursor.spot();
    const length = this.#constant();
    if (length < 1n || length > MOST_ELEMENTS) fail(spot, `the length must be from 1 to ${MOST_ELEMENTS}`);
    this.#cursor.expect(']');
    return Number(length);
  }

  #bounds({ signed, bits }: ValueType): { bounds?: Bounds } {
    const cursor = this.#cursor;
    if (!cursor.takeWord('within')) return {};
    const spot = cursor.spot();
    const readBound = (): bigint => (bits === 64 && !signed ? BigInt.asUintN(64, this.#constant()) : this.#constant());
    const low = readBound();
    cursor.expect('..');
    const high = readBound();
    if (low > high) fail(spot, `the range ${low} .. ${high} is empty`);
    return { bounds: { low, high } };
  }

  #keys(): Record<string, Formula> {
    const keys = new Map<string, Formula>();
    while (!this.#cursor.atEnd) {
      const spot = this.#cursor.spot();
      const key = this.#name('`KEY=VALUE`');
      if (keys.has(key)) fail(spot, `${quote(key)} is given twice`);
      this.#cursor.expect('=');
      keys.set(key, this.#formula());
    }
    return Object.fromEntries(keys);
  }

  #formula(): Formula {
    return parseTree<FormulaLeaf>(this.#cursor, (cursor) => {
      if (cursor.next === '[') return this.#place();
      const name = this.#peek(NAME);
      const isArgument = name !== undefined && this.#scope.isArgument(name);
      const isRegister = name !== undefined && !isArgument && this.#scope.lookUpRegisters(name);
      if (isRegister || this.#peek(GROUP_START) || this.#peek(NUMBERED_REGISTER)) return this.#place();
      if (!isArgument) return this.#namedConstant();
      cursor.skip(name.length);
      return { kind: 'argument', name };
    });
  }

  #constant(): bigint {
    const tree = parseTree<never>(this.#cursor, () => this.#namedConstant());
    return tree.kind === 'constant' ? tree.value : this.#cursor.expected('a constant');
  }

  #namedConstant(): { kind: 'constant'; value: bigint } | undefined {
    const spot = this.#cursor.spot();
    const name = this.#cursor.takeMatch(NAME);
    if (name === undefined) return undefined;
    if (this.#scope.isArgument(name) || this.#scope.lookUpRegisters(name)) {
      fail(spot, `this must be a constant, but ${quote(name)} changes as the program runs`);
    }
    return { kind: 'constant', value: this.#scope.constant(name, spot) };
  }

  #place(): Place {
    const cursor = this.#cursor;
    if (cursor.take('[')) return this.#memory();
    const registers = this.#group();
    const spot = cursor.spot();
    const lane = cursor.takeMatch(LANE);
    if (!lane) return { kind: 'registers', registers };
    if (registers.length > 1 || this.#scope.registers.bits < 32) fail(spot, 'only one 32-bit register has lanes');
    return { kind: 'lane', register: registers[0]!, half: lane === '.lo' ? 'lo' : 'hi' };
  }

  /** `[r0]`, `[r0, #4]` or `[Z+4]`, after its bracket. */
  #memory(): Place {
    const cursor = this.#cursor;
    const pointer = this.#group();
    if (cursor.take(',')) cursor.take('#');
    else if (!/[\]+-]/.test(cursor.next)) cursor.expected('`]` or an offset');
    const spot = cursor.spot();
    const offset = cursor.next === ']' ? 0n : this.#constant();
    if (offset !== BigInt.asIntN(32, offset)) fail(spot, 'the offset must fit in 32 bits');
    cursor.expect(']');
    return { kind: 'memory', pointer, offset: Number(offset) };
  }

  #group(): RegisterGroup {
    const spot = this.#cursor.spot();
    const registers: number[] = [];
    do registers.push(...this.#registers());
    while (this.#cursor.take(':'));
    if (registers.length * this.#scope.registers.bits > 64) fail(spot, 'a group of registers may have at most 64 bits');
    return registers;
  }

  #registers(): RegisterGroup {
    const [cursor, { registers }] = [this.#cursor, this.#scope];
    const spot = cursor.spot();
    const name = this.#peek(NAME) ?? '';
    const named = this.#scope.lookUpRegisters(name);
    if (named) cursor.skip(name.length);
    if (named) return named;
    if (!registers.takesNumbers) cursor.expected('a register');
    const number = this.#registerNumber();
    if (number < 0n || number >= registers.names.length) fail(spot, `there is no register ${number}`);
    return [Number(number)];
  }

  /** `r(EXPRESSION)`, a symbol or a number. */
  #registerNumber(): bigint {
    const cursor = this.#cursor;
    if (!cursor.takeMatch(NUMBERED_REGISTER)) {
      return this.#namedConstant()?.value ?? BigInt(cursor.takeMatch(/\d+\b/y) ?? cursor.expected('a register'));
    }
    const number = this.#constant();
    cursor.expect(')');
    return number;
  }

  #name(what: string): string {
    return this.#cursor.takeMatch(NAME) ?? this.#cursor.expected(what);
  }

  #peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#cursor.offset;
    return pattern.exec(this.#cursor.text)?.[0];
  }
}
