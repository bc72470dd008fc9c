// Restrictions on an encoding's fields, as data: TypeScript evaluates them, and the build prints them as C++.

import type { FieldValues } from './encoding.ts';

/** A field's name, a number, or an operator applied to two terms. Comparisons give 0 or 1. */
export type Term = string | number | readonly [Term, Operator, Term];

const OPERATORS = {
  '==': (left: number, right: number) => Number(left === right),
  '!=': (left: number, right: number) => Number(left !== right),
  '<': (left: number, right: number) => Number(left < right),
  '<=': (left: number, right: number) => Number(left <= right),
  '&&': (left: number, right: number) => Number(left !== 0 && right !== 0),
  '||': (left: number, right: number) => Number(left !== 0 || right !== 0),
  '+': (left: number, right: number) => left + right,
  '-': (left: number, right: number) => left - right,
  '&': (left: number, right: number) => left & right,
  '<<': (left: number, right: number) => left << right,
  '>>': (left: number, right: number) => left >> right,
};

type Operator = keyof typeof OPERATORS;

export interface Rule {
  readonly holds: Term;
  /** What would be allowed, for the assembler's error message. */
  readonly says: string;
}

function evaluate(term: Term, values: FieldValues): number {
  if (typeof term === 'number') return term;
  if (typeof term === 'string') return values[term]!;
  const [left, operator, right] = term;
  return OPERATORS[operator](evaluate(left, values), evaluate(right, values));
}

export function firstBrokenRule(rules: readonly Rule[] | undefined, values: FieldValues): Rule | undefined {
  return rules?.find((rule) => evaluate(rule.holds, values) === 0);
}

export function rule(holds: Term, says: string): Rule {
  return { holds, says };
}

export function different(first: string, second: string, says: string): Rule {
  return rule([first, '!=', second], says);
}
