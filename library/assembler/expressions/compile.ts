// An expression of a repeated line, as a function of its names.

import type { Cursor } from '../text/cursor.ts';
import { applyUnary, BINARY_OPERATORS, dividesByZero } from './operators.ts';
import { parseTree, takeSymbolName, type Tree } from './parse.ts';

/** Undefined if a name has no value, or if it divides by zero. */
type Evaluate = (valueOf: (name: string) => bigint | undefined) => bigint | undefined;

interface Name {
  readonly kind: 'name';
  readonly name: string;
}

interface CompiledExpression {
  readonly evaluate: Evaluate;
  readonly names: readonly string[];
  /** Its names and numbers. */
  readonly leafCount: number;
}

export function compileExpression(cursor: Cursor): CompiledExpression {
  const names: string[] = [];
  let leafCount = 0;
  const tree = parseTree<Name>(cursor, () => {
    leafCount++;
    const name = takeSymbolName(cursor);
    if (name === undefined) return undefined;
    names.push(name);
    return { kind: 'name', name };
  });
  return { evaluate: compile(tree), names, leafCount };
}

function compile(tree: Tree<Name>): Evaluate {
  if (tree.kind === 'constant') return () => tree.value;
  if (tree.kind === 'name') return (valueOf) => valueOf(tree.name);
  const { operator } = tree;
  if (tree.kind === 'unary') {
    const evaluate = compile(tree.operand);
    return (valueOf) => {
      const operand = evaluate(valueOf);
      return operand === undefined ? undefined : applyUnary(operator, operand);
    };
  }
  const [evaluateLeft, evaluateRight] = [compile(tree.left), compile(tree.right)];
  const { apply } = BINARY_OPERATORS.get(operator)!;
  return (valueOf) => {
    const left = evaluateLeft(valueOf);
    const right = evaluateRight(valueOf);
    if (left === undefined || right === undefined || dividesByZero(operator, right)) return undefined;
    return BigInt.asIntN(64, apply(left, right));
  };
}
