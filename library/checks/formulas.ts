// Places and formulas, as words of the emulator's plan (wasm/abi/checks.h).

import { TERM_KINDS } from '../../emulator/checks/protocol.ts';
import type { Formula, Place, ValueType } from '../assembler/index.ts';

type Operator = Exclude<(typeof TERM_KINDS)[number], 'constant' | 'argument' | 'place'>;
/** In postfix order. */
type Terms = readonly (readonly number[])[];

export const NO_PLACE = [0, 0, 0, 0, 0, 0];

export const wide = (value: bigint): number[] => [value, value >> 32n].map((part) => Number(BigInt.asUintN(32, part)));

export const isPlace = (formula: Formula): formula is Place =>
  formula.kind === 'registers' || formula.kind === 'lane' || formula.kind === 'memory';

export function placeWords(place: Place, { signed, bits }: ValueType, registerBits: number): number[] {
  if (place.kind === 'lane') return [1, place.register, place.half === 'hi' ? 16 : 0, 16, Number(signed), 0, 0];
  if (place.kind === 'memory')
    return [place.pointer.length, ...place.pointer, 0, bits, Number(signed), 1, place.offset];
  const { registers } = place;
  return [registers.length, ...registers, 0, registerBits * registers.length, Number(signed), 0, 0];
}

const constant = (value: bigint): Terms => [[TERM_KINDS.indexOf('constant'), ...wide(value)]];
const applied =
  (operator: Operator) =>
  (left: Terms, right: Terms): Terms => [...left, ...right, [TERM_KINDS.indexOf(operator), 0, 0]];

const [equal, less, minus, either] = [applied('equal'), applied('less'), applied('minus'), applied('either')];
const inverted = (operand: Terms): Terms => applied('differing')(operand, constant(-1n));
const isZero = (operand: Terms): Terms => equal(operand, constant(0n));
const unequal = (left: Terms, right: Terms): Terms => inverted(equal(left, right));

/** The emulator has only the operators that cannot be written with others. */
const BINARY: Readonly<Record<string, (left: Terms, right: Terms) => Terms>> = {
  '*': applied('times'),
  '/': applied('divided'),
  '%': applied('remainder'),
  '<<': applied('shifted-left'),
  '>>': applied('shifted-right'),
  '|': either,
  '&': applied('both'),
  '^': applied('differing'),
  '!': (left, right) => either(left, inverted(right)),
  '+': applied('plus'),
  '-': minus,
  '==': equal,
  '!=': unequal,
  '<>': unequal,
  '<': less,
  '<=': (left, right) => inverted(less(right, left)),
  '>': (left, right) => less(right, left),
  '>=': (left, right) => inverted(less(left, right)),
  '&&': (left, right) => applied('plus')(either(isZero(left), isZero(right)), constant(1n)),
  '||': (left, right) => applied('plus')(isZero(either(left, right)), constant(1n)),
};

const UNARY: Readonly<Record<string, (operand: Terms) => Terms>> = {
  '-': (operand) => minus(constant(0n), operand),
  '+': (operand) => operand,
  '~': inverted,
  '!': (operand) => minus(constant(0n), isZero(operand)),
};

export interface FormulaContext {
  /** Says how places are read. */
  readonly type: ValueType;
  readonly registerBits: number;
  /** The watch of each `in` of the enclosing function. */
  readonly scope: ReadonlyMap<string, number>;
}

function termsOf(formula: Formula, context: FormulaContext): Terms {
  switch (formula.kind) {
    case 'constant':
      return constant(formula.value);
    case 'argument': {
      const watch = context.scope.get(formula.name);
      return watch === undefined ? constant(0n) : [[TERM_KINDS.indexOf('argument'), watch, 0]];
    }
    case 'unary':
      return UNARY[formula.operator]!(termsOf(formula.operand, context));
    case 'binary':
      return BINARY[formula.operator]!(termsOf(formula.left, context), termsOf(formula.right, context));
    default:
      return [[TERM_KINDS.indexOf('place'), 0, 0, ...placeWords(formula, context.type, context.registerBits)]];
  }
}

export function formulaWords(formula: Formula | undefined, context: FormulaContext): number[] {
  const terms = formula ? termsOf(formula, context) : [];
  return [terms.length, ...terms.flat()];
}
