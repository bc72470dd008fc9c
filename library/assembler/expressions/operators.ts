// GNU's operators, on 64-bit integers. Their precedence is not C's: `1 + 2 << 3` is 17.

interface BinaryOperator {
  /** Higher binds tighter. All associate to the left. */
  readonly precedence: number;
  readonly apply: (left: bigint, right: bigint) => bigint;
}

const comparison = (holds: (left: bigint, right: bigint) => boolean): BinaryOperator => ({
  precedence: 3,
  apply: (left, right) => (holds(left, right) ? -1n : 0n),
});

const shiftsAllOut = (count: bigint): boolean => count < 0n || count > 63n;

export const BINARY_OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map<string, BinaryOperator>([
  ['*', { precedence: 6, apply: (left, right) => left * right }],
  ['/', { precedence: 6, apply: (left, right) => (right === 0n ? 0n : left / right) }],
  ['%', { precedence: 6, apply: (left, right) => (right === 0n ? 0n : left % right) }],
  ['<<', { precedence: 6, apply: (left, right) => (shiftsAllOut(right) ? 0n : left << right) }],
  ['>>', { precedence: 6, apply: (left, right) => (shiftsAllOut(right) ? 0n : BigInt.asUintN(64, left) >> right) }],
  ['|', { precedence: 5, apply: (left, right) => left | right }],
  ['&', { precedence: 5, apply: (left, right) => left & right }],
  ['^', { precedence: 5, apply: (left, right) => left ^ right }],
  ['!', { precedence: 5, apply: (left, right) => left | ~right }],
  ['+', { precedence: 4, apply: (left, right) => left + right }],
  ['-', { precedence: 4, apply: (left, right) => left - right }],
  ['==', comparison((left, right) => left === right)],
  ['!=', comparison((left, right) => left !== right)],
  ['<>', comparison((left, right) => left !== right)],
  ['<', comparison((left, right) => left < right)],
  ['<=', comparison((left, right) => left <= right)],
  ['>', comparison((left, right) => left > right)],
  ['>=', comparison((left, right) => left >= right)],
  ['&&', { precedence: 2, apply: (left, right) => (left !== 0n && right !== 0n ? 1n : 0n) }],
  ['||', { precedence: 1, apply: (left, right) => (left !== 0n || right !== 0n ? 1n : 0n) }],
]);

export const UNARY_OPERATORS: ReadonlyMap<string, (operand: bigint) => bigint> = new Map([
  ['-', (operand: bigint) => -operand],
  ['+', (operand: bigint) => operand],
  ['~', (operand: bigint) => ~operand],
  ['!', (operand: bigint) => (operand === 0n ? 1n : 0n)],
]);

export function applyBinary(operator: string, left: bigint, right: bigint): bigint {
  return BigInt.asIntN(64, BINARY_OPERATORS.get(operator)!.apply(left, right));
}

export function applyUnary(operator: string, operand: bigint): bigint {
  return BigInt.asIntN(64, UNARY_OPERATORS.get(operator)!(operand));
}

/** The operators give 0 here, because an annotation's formula has to have a value at run time. */
export function dividesByZero(operator: string, right: bigint): boolean {
  return right === 0n && (operator === '/' || operator === '%');
}
