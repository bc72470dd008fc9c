// Works out an expression as far as the symbols and addresses are known.

import { grouped } from '../../grouped.ts';
import { LIMITS, type Budget } from '../limits.ts';
import { distanceBetween } from '../sections/section.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { applyBinary, applyUnary, dividesByZero } from './operators.ts';
import { constant } from './parse.ts';
import { failAsUndefined, isDefined, referenceTo, type AssemblySymbol, type Expression } from './symbols.ts';

/** `plus - minus + addend`, which is the most that a linker can finish. */
export interface Value {
  readonly plus?: AssemblySymbol;
  readonly minus?: AssemblySymbol;
  readonly addend: bigint;
}

export function isNumber(value: Value | undefined): value is Value & { plus: undefined; minus: undefined } {
  return value !== undefined && !value.plus && !value.minus;
}

export class Resolver {
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Undefined if the expression has no such form, or none yet. */
  attempt(expression: Expression, spot: Spot): Value | undefined {
    return expression.kind === 'constant' ? { addend: expression.value } : this.#resolve(expression, spot, 0);
  }

  numberIfKnown(expression: Expression, spot: Spot): bigint | undefined {
    if (expression.kind === 'constant') return expression.value;
    const value = this.attempt(expression, spot);
    return isNumber(value) ? value.addend : undefined;
  }

  /** For what must be a number at this point in the file. */
  numberNow(expression: Expression, spot: Spot): bigint {
    const number = this.numberIfKnown(expression, spot);
    if (number !== undefined) return number;
    const missing = this.#symbolsIn(expression, spot).find((symbol) => !isDefined(symbol));
    if (missing) fail(spot, `this must be a constant, but ${quote(missing.name)} is not defined above it`);
    fail(spot, 'this must be a constant, but it depends on addresses that are not known yet');
  }

  /** For what must be a number once the sections are laid out. */
  number(expression: Expression, spot: Spot): bigint {
    return this.numberIfKnown(expression, spot) ?? this.refuse(expression, spot, 'this must be a constant');
  }

  /** For what may be a number, or an address plus a number, once the sections are laid out. */
  address(expression: Expression, spot: Spot): Value {
    const value = this.attempt(expression, spot);
    if (value && !value.minus) return value;
    this.refuse(expression, spot, 'only a constant may be added to an address, or a label of its section taken away');
  }

  /** Blames an undefined symbol if there is one, since that is the likelier mistake. */
  refuse(expression: Expression, spot: Spot, otherwise: string): never {
    const missing = this.#symbolsIn(expression, spot).find((symbol) => !isDefined(symbol));
    if (missing) failAsUndefined(missing, spot);
    fail(spot, otherwise);
  }

  /** The same value in its shortest form, so that a symbol that is assigned in a loop does not grow with it. */
  simplify(expression: Expression, spot: Spot): Expression {
    if (expression.kind === 'constant') return expression;
    const value = this.attempt(expression, spot);
    if (!value || value.minus) return expression;
    const addend = constant(value.addend);
    return value.plus ? { kind: 'binary', operator: '+', left: referenceTo(value.plus), right: addend } : addend;
  }

  /** Notes that the program may jump to the labels that an operand or a datum mentions. */
  markTargets(expression: Expression, spot: Spot): void {
    for (const symbol of this.#symbolsIn(expression, spot)) symbol.isTarget = true;
  }

  #symbolsIn(expression: Expression, spot: Spot): AssemblySymbol[] {
    const symbols = new Set<AssemblySymbol>();
    const waiting = [expression];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      this.#budget.steps.spend(1, spot);
      if (next.kind === 'unary') waiting.push(next.operand);
      if (next.kind === 'binary') waiting.push(next.right, next.left);
      if (next.kind !== 'symbol' || symbols.has(next.symbol)) continue;
      symbols.add(next.symbol);
      if (next.symbol.value) waiting.push(next.symbol.value);
    }
    return [...symbols];
  }

  #resolve(expression: Expression, spot: Spot, depth: number): Value | undefined {
    this.#budget.steps.spend(1, spot);
    switch (expression.kind) {
      case 'constant':
        return { addend: expression.value };
      case 'symbol':
        return this.#resolveSymbol(expression.symbol, spot, depth);
      case 'unary':
        return unary(expression.operator, this.#resolve(expression.operand, spot, depth + 1));
      case 'binary': {
        const left = this.#resolve(expression.left, spot, depth + 1);
        const right = this.#resolve(expression.right, spot, depth + 1);
        if (isNumber(right) && dividesByZero(expression.operator, right.addend)) fail(spot, 'this divides by zero');
        return left && right && binary(expression.operator, left, right);
      }
    }
  }

  #resolveSymbol(symbol: AssemblySymbol, spot: Spot, depth: number): Value | undefined {
    const itself = { plus: symbol, addend: 0n };
    if (!symbol.value) return itself;
    if (depth > LIMITS.expressionDepth) {
      const limit = `more than ${grouped(LIMITS.expressionDepth)} steps`;
      fail(spot, `${quote(symbol.name)} is defined in terms of itself, or through ${limit}`);
    }
    const value = this.#resolve(symbol.value, spot, depth + 1);
    // The linker may put another definition in the place of a weak alias.
    return symbol.binding === 'weak' && !isNumber(value) ? itself : value;
  }
}

function negated({ plus, minus, addend }: Value): Value {
  return { plus: minus, minus: plus, addend: applyUnary('-', addend) };
}

function unary(operator: string, operand: Value | undefined): Value | undefined {
  if (!operand || operator === '+') return operand;
  if (operator === '-') return negated(operand);
  return isNumber(operand) ? { addend: applyUnary(operator, operand.addend) } : undefined;
}

function binary(operator: string, left: Value, right: Value): Value | undefined {
  if (isNumber(left) && isNumber(right)) return { addend: applyBinary(operator, left.addend, right.addend) };
  if (operator === '+') return sum(left, right);
  const difference = sum(left, negated(right));
  if (operator === '-') return difference;
  const compares = /^([=!]=|<>|[<>]=?)$/.test(operator);
  return compares && isNumber(difference) ? { addend: applyBinary(operator, difference.addend, 0n) } : undefined;
}

/** Two symbols cancel when the distance between them is known. */
function sum(left: Value, right: Value): Value | undefined {
  if ((left.plus && right.plus) || (left.minus && right.minus)) return undefined;
  const [plus, minus] = [left.plus ?? right.plus, left.minus ?? right.minus];
  const addend = applyBinary('+', left.addend, right.addend);
  if (plus === minus) return { addend };
  const distance = plus?.position && minus?.position && distanceBetween(minus.position, plus.position);
  return distance === undefined ? { plus, minus, addend } : { addend: addend + BigInt(distance) };
}
