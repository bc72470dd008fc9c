// Writes a resolved annotation as text that needs no symbols, aliases or macros to be read again.

import { BINARY_OPERATORS } from '../expressions/operators.ts';
import type { Bounds, Formula, RegisterGroup, Statement, ValueType } from './model.ts';

export function printAnnotation(statement: Statement, registerNames: readonly string[]): string {
  const print = (formula: Formula): string => printFormula(formula, registerNames);
  switch (statement.form) {
    case 'in':
    case 'out': {
      const { form, name, type, place, bounds, secret } = statement;
      return `${form} ${name}:${printType(type)}=${print(place)}${printBounds(bounds)}${secret ? ' secret' : ''}`;
    }
    case 'let': {
      const { name, type, value, bounds } = statement;
      return `let ${name}:${printType(type)}=${print(value)}${printBounds(bounds)}`;
    }
    case 'begin': {
      const keys = Object.entries(statement.keys).map(([key, value]) => ` ${key}=${print(value)}`);
      return `begin ${statement.kind}${keys.join('')}`;
    }
    case 'end':
      return `end ${statement.kind}`;
    case 'public': {
      const { place, bytes, reason } = statement;
      const extent = bytes ? ` bytes ${print(bytes)}` : '';
      return `public ${print(place)}${extent} "${reason.replace(/["\\\0]/g, printEscape)}"`;
    }
  }
}

function printEscape(character: string): string {
  return `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
}

function printType({ signed, bits, length }: ValueType): string {
  return `${signed ? 'i' : 'u'}${bits}${length === undefined ? '' : `[${length}]`}`;
}

function printBounds(bounds: Bounds | undefined): string {
  return bounds ? ` within ${bounds.low}..${bounds.high}` : '';
}

/** Brackets go round an operator that binds less tightly than `precedence`. */
function printFormula(formula: Formula, names: readonly string[], precedence = 0): string {
  const group = (registers: RegisterGroup): string => registers.map((register) => names[register]).join(':');
  switch (formula.kind) {
    case 'constant':
      return String(formula.value);
    case 'argument':
      return formula.name;
    case 'registers':
      return group(formula.registers);
    case 'lane':
      return `${names[formula.register]}.${formula.half}`;
    case 'memory':
      return `[${group(formula.pointer)}${formula.offset === 0 ? '' : `,${formula.offset}`}]`;
    case 'unary':
      return formula.operator + printFormula(formula.operand, names, Infinity);
    case 'binary': {
      const own = BINARY_OPERATORS.get(formula.operator)!.precedence;
      const text =
        printFormula(formula.left, names, own) + formula.operator + printFormula(formula.right, names, own + 1);
      return own < precedence ? `(${text})` : text;
    }
  }
}
