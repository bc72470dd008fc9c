// The expression of `#if`. Unlike the assembler's, it has C's precedence and C's signed and unsigned 64-bit numbers.

import { LIMITS } from '../limits.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { escapedCharacter } from '../text/strings.ts';
import { isName, type Token } from './tokens.ts';

/** What a condition may ask. */
export interface Questions {
  isDefined(name: string): boolean;
  hasInclude(header: readonly Token[], spot: Spot): boolean;
}

interface Integer {
  readonly value: bigint;
  readonly isUnsigned: boolean;
}

const integer = (value: bigint, isUnsigned: boolean): Integer => ({
  value: isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value),
  isUnsigned,
});
const truth = (holds: boolean): Integer => integer(BigInt(holds), false);

type Operation = (left: bigint, right: bigint) => bigint | boolean;

const shifted = (value: bigint, count: bigint): bigint => value << (count > 64n ? 64n : count < -64n ? -64n : count);

/** From the loosest to the tightest. */
const LEVELS: readonly Readonly<Record<string, Operation>>[] = [
  { '||': (a, b) => a !== 0n || b !== 0n },
  { '&&': (a, b) => a !== 0n && b !== 0n },
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b },
  { '<<': shifted, '>>': (a, b) => shifted(a, -b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => (b === 0n ? a : a / b), '%': (a, b) => (b === 0n ? a : a % b) },
];
const BINARY = new Map(
  LEVELS.flatMap((operations, level) => Object.entries(operations).map(([text, apply]) => [text, { level, apply }])),
);
const UNARY = new Map<string, (operand: Integer) => Integer>([
  ['+', (operand) => operand],
  ['-', ({ value, isUnsigned }) => integer(-value, isUnsigned)],
  ['~', ({ value, isUnsigned }) => integer(~value, isUnsigned)],
  ['!', ({ value }) => truth(value === 0n)],
]);

const INTEGER = /^(?:([1-9]\d{0,19}|0x[\da-f]{1,64}|0b[01]{1,64})|0([0-7]{0,64}))(u?l{0,2}|l{1,2}u)$/i;
const CHARACTER = /^'(?:([^\\])|\\([0-7]{1,3})|\\x([\da-fA-F]{1,2})|\\(.))'$/;

/** `tokens` have had their macros replaced. */
export function holds(tokens: readonly Token[], directive: Spot, questions: Questions): boolean {
  return new ConditionReader(tokens, directive, questions).read().value !== 0n;
}

/** Where `counts` is false, `&&`, `||` or `?:` has made the value irrelevant, and it may divide by zero. */
class ConditionReader {
  readonly #tokens: Token[];
  readonly #directive: Spot;
  readonly #questions: Questions;
  #depth = 0;

  constructor(tokens: readonly Token[], directive: Spot, questions: Questions) {
    this.#tokens = tokens.toReversed();
    this.#directive = directive;
    this.#questions = questions;
  }

  read(): Integer {
    const result = this.#choice(true);
    return this.#tokens.length > 0 ? this.#expected('an operator') : result;
  }

  #choice(counts: boolean): Integer {
    const condition = this.#binary(0, counts);
    if (!this.#take('?')) return condition;
    const isTrue = condition.value !== 0n;
    const first = this.#nested(() => this.#choice(counts && isTrue));
    this.#expect(':');
    const second = this.#nested(() => this.#choice(counts && !isTrue));
    return integer((isTrue ? first : second).value, first.isUnsigned || second.isUnsigned);
  }

  #binary(lowestLevel: number, counts: boolean): Integer {
    let left = this.#operand(counts);
    for (;;) {
      const operator = BINARY.get(this.#tokens.at(-1)?.text ?? '');
      if (!operator || operator.level < lowestLevel) return left;
      const token = this.#tokens.pop()!;
      const isDecided = token.text === (left.value === 0n ? '&&' : '||');
      const right = this.#binary(operator.level + 1, counts && !isDecided);
      if (counts && right.value === 0n && '/%'.includes(token.text)) fail(token, 'this divides by zero');
      const isShift = token.text === '<<' || token.text === '>>';
      const isUnsigned = left.isUnsigned || (right.isUnsigned && !isShift);
      const converted = ({ value }: Integer): bigint => (isShift ? value : integer(value, isUnsigned).value);
      const result = operator.apply(converted(left), converted(right));
      left = typeof result === 'boolean' ? truth(result) : integer(result, isUnsigned);
    }
  }

  #operand(counts: boolean): Integer {
    const token = this.#tokens.at(-1) ?? this.#expected('a value');
    const unary = UNARY.get(token.text);
    if (!unary && !/^[\w(']/.test(token.text)) this.#expected('a value');
    this.#tokens.pop();
    if (unary) return unary(this.#nested(() => this.#operand(counts)));
    if (token.text === 'defined') return truth(this.#readDefined());
    if (token.text === '__has_include') return truth(this.#readHasInclude(token));
    if (isName(token.text) && this.#take('(')) fail(token, `${quote(token.text)} is not a macro that takes arguments`);
    if (token.text !== '(') return isName(token.text) ? truth(false) : readLiteral(token);
    const inner = this.#nested(() => this.#choice(counts));
    this.#expect(')');
    return inner;
  }

  #readDefined(): boolean {
    const hasBrackets = this.#take('(');
    if (!isName(this.#tokens.at(-1)?.text ?? '')) this.#expected('the name of a macro');
    const { text } = this.#tokens.pop()!;
    if (hasBrackets) this.#expect(')');
    return text === '__has_include' || this.#questions.isDefined(text);
  }

  #readHasInclude(spot: Spot): boolean {
    this.#expect('(');
    const header: Token[] = [];
    while (!this.#take(')')) header.push(this.#tokens.pop() ?? this.#expected('`)`'));
    return this.#questions.hasInclude(header, spot);
  }

  #nested(read: () => Integer): Integer {
    if (++this.#depth > LIMITS.nesting) {
      fail(this.#directive, `operators and brackets exceed the limit of ${LIMITS.nesting} inside each other`);
    }
    const result = read();
    this.#depth--;
    return result;
  }

  #take(text: string): boolean {
    return this.#tokens.at(-1)?.text === text && this.#tokens.pop() !== undefined;
  }

  #expect(text: string): void {
    if (!this.#take(text)) this.#expected(quote(text));
  }

  #expected(what: string): never {
    const next = this.#tokens.at(-1);
    const found = next ? `found ${quote(next.text)}` : 'it ends';
    fail(next ?? this.#directive, `expected ${what} in the condition, but ${found} (a comment may start with \`//\`)`);
  }
}

function readLiteral(token: Token): Integer {
  const [, plain, octal, hexadecimal, letter] = CHARACTER.exec(token.text) ?? [];
  if (plain ?? letter) return integer(BigInt(plain?.charCodeAt(0) ?? escapedCharacter(letter!)), false);
  if (octal ?? hexadecimal) return integer(BigInt(octal ? `0o${octal}` : `0x${hexadecimal}`), false);
  const match = INTEGER.exec(token.text) ?? fail(token, `${quote(token.text)} is not a whole number`);
  const value = BigInt(match[1] ?? `0o0${match[2]}`);
  if (value >> 64n !== 0n) fail(token, `${quote(token.text)} does not fit in 64 bits`);
  return integer(value, /u/i.test(match[3]!) || value >> 63n !== 0n);
}
