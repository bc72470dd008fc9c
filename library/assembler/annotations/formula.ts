import { applyBinary, applyUnary } from '../expressions/operators.ts';
import type { Formula, Place } from './model.ts';

/** What only the running program knows. */
export type FormulaLeaf = Place | Extract<Formula, { kind: 'argument' }>;

/** Computes as the assembler does: in 64 bits, with a comparison that holds giving -1. */
export function evaluateFormula(formula: Formula, leaf: (leaf: FormulaLeaf) => bigint): bigint {
  switch (formula.kind) {
    case 'constant':
      return formula.value;
    case 'unary':
      return applyUnary(formula.operator, evaluateFormula(formula.operand, leaf));
    case 'binary':
      return applyBinary(formula.operator, evaluateFormula(formula.left, leaf), evaluateFormula(formula.right, leaf));
    default:
      return leaf(formula);
  }
}
