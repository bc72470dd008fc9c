// One grammar for the assembler's expressions and the annotations' formulas. They differ only in their leaves.

import { LIMITS } from '../limits.ts';
import { endOfQuoted, isDigit } from '../text/characters.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote } from '../text/line.ts';
import { escapedCharacter } from '../text/strings.ts';
import { applyBinary, applyUnary, BINARY_OPERATORS, dividesByZero, UNARY_OPERATORS } from './operators.ts';

export interface Constant {
  readonly kind: 'constant';
  readonly value: bigint;
}

export type Tree<Leaf> =
  | Leaf
  | Constant
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Tree<Leaf> }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Tree<Leaf>; readonly right: Tree<Leaf> };

/** Reads a leaf if one comes next. */
export type LeafReader<Leaf> = (cursor: Cursor) => Tree<Leaf> | undefined;

export function constant(value: bigint): Constant {
  return { kind: 'constant', value };
}

/** Reads as much as belongs to one expression, and folds whatever in it is constant. */
export function parseTree<Leaf extends { readonly kind: string }>(
  cursor: Cursor,
  readLeaf: LeafReader<Leaf>,
): Tree<Leaf> {
  return new TreeParser(cursor, readLeaf).parseAbove(0);
}

class TreeParser<Leaf extends { readonly kind: string }> {
  readonly #cursor: Cursor;
  readonly #readLeaf: LeafReader<Leaf>;
  #operandCount = 0;

  constructor(cursor: Cursor, readLeaf: LeafReader<Leaf>) {
    this.#cursor = cursor;
    this.#readLeaf = readLeaf;
  }

  /** Stops before any operator that binds no tighter than `precedence`. */
  parseAbove(precedence: number): Tree<Leaf> {
    const cursor = this.#cursor;
    let left = this.#parseOperand();
    for (let operator = peekOperator(cursor); operator; operator = peekOperator(cursor)) {
      const binding = BINARY_OPERATORS.get(operator)!.precedence;
      if (binding <= precedence) break;
      const spot = cursor.spot();
      cursor.skip(operator.length);
      const right = this.parseAbove(binding);
      if (isConstant(right) && dividesByZero(operator, right.value)) fail(spot, 'this divides by zero');
      left =
        isConstant(left) && isConstant(right)
          ? constant(applyBinary(operator, left.value, right.value))
          : { kind: 'binary', operator, left, right };
    }
    return left;
  }

  #parseOperand(): Tree<Leaf> {
    const cursor = this.#cursor;
    if (this.#operandCount++ > LIMITS.expressionOperators) {
      fail(cursor, `the expression exceeds the limit of ${LIMITS.expressionOperators} operators and brackets`);
    }
    const operator = cursor.next;
    if (UNARY_OPERATORS.has(operator)) {
      cursor.skip(1);
      const operand = this.#parseOperand();
      return isConstant(operand) ? constant(applyUnary(operator, operand.value)) : { kind: 'unary', operator, operand };
    }
    if (!cursor.take('(')) return this.#readLeaf(cursor) ?? constant(readLiteral(cursor));
    const inner = this.parseAbove(0);
    cursor.expect(')');
    return inner;
  }
}

function isConstant(tree: { readonly kind: string }): tree is Constant {
  return tree.kind === 'constant';
}

function peekOperator({ text, offset, next }: Cursor): string | undefined {
  if (next === '' || next === ',') return undefined;
  const pair = text.slice(offset, offset + 2);
  if (BINARY_OPERATORS.has(pair)) return pair;
  return BINARY_OPERATORS.has(next) ? next : undefined;
}

const NUMERIC_REFERENCE = /^\d+[bf]$/;

/** A name, `.`, or a reference such as `1b`, if one comes next. */
export function takeSymbolName(cursor: Cursor): string | undefined {
  const word = cursor.peekWord();
  if (word === '' || (isDigit(word.charCodeAt(0)) && !NUMERIC_REFERENCE.test(word))) return undefined;
  cursor.skip(word.length);
  return word;
}

const WORD = /\w+/y;
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const INTEGER = /^(?:([1-9]\d*|0x[\da-f]+|0b[01]+)|0([0-7]*))u?l{0,2}$/i;

function readLiteral(cursor: Cursor): bigint {
  if (cursor.next === "'") return readCharacter(cursor);
  if (!isDigit(cursor.next.charCodeAt(0))) cursor.expected('a value');
  const spot = cursor.spot();
  const word = cursor.takeMatch(WORD)!;
  if (SMALL_INTEGER.test(word)) return BigInt(Number(word));
  const match = INTEGER.exec(word) ?? fail(spot, `${quote(word)} is not a number: write 42, 0x2a, 0b101010 or 052`);
  const value = BigInt(match[1] ?? `0o0${match[2]}`);
  if (value >> 64n !== 0n) fail(spot, `${quote(word)} does not fit in 64 bits`);
  return BigInt.asIntN(64, value);
}

function readCharacter(cursor: Cursor): bigint {
  const quoted = cursor.text.slice(cursor.offset, endOfQuoted(cursor.text, cursor.offset));
  const code = quoted[1] === '\\' ? escapedCharacter(quoted.charAt(2)) : quoted.charCodeAt(1);
  if (!(code < 0x80)) fail(cursor, "expected an ASCII character after `'`");
  cursor.skip(quoted.length);
  return BigInt(code);
}
