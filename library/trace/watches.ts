// What a trace reads at each of a program's annotations.

import type { Annotation, Bounds, Formula, ValueType } from '../assembler/index.ts';
import type { Mark } from './packed.ts';
import type { Hit, Watch } from './probes.ts';

const UNSIGNED_WORD: ValueType = { signed: false, bits: 32 };

export interface TraceWatch extends Watch {
  /** The `in`s of the enclosing function, as they were when it was last entered. */
  readonly scope: Scope;
  /** For an `in`, those of the `out` of the same name. */
  readonly exitBounds?: Bounds;
  /** Its index among a trace's marks, once it has been passed. */
  mark?: number;
}

class Scope extends Map<string, bigint> {
  readonly argument = (name: string): bigint => this.get(name) ?? 0n;
}

/** An array is known by its pointer. */
function reading(formula: Formula, type: ValueType): Pick<Watch, 'formulas' | 'type'> {
  if (type.length === undefined || formula.kind !== 'memory') return { formulas: [formula], type };
  const left: Formula = { kind: 'registers', registers: formula.pointer };
  const right: Formula = { kind: 'constant', value: BigInt(formula.offset) };
  return {
    formulas: [formula.offset === 0 ? left : { kind: 'binary', operator: '+', left, right }],
    type: UNSIGNED_WORD,
  };
}

function exitBoundsOf(annotations: readonly Annotation[], entry: number, name: string): Bounds | undefined {
  for (const { address, statement } of annotations) {
    if (address === entry && statement.form === 'out' && statement.name === name) return statement.bounds;
  }
  return undefined;
}

export function watchesOf(annotations: readonly Annotation[]): TraceWatch[] {
  let [scope, scopeAddress] = [new Scope(), -1];
  return annotations.flatMap((annotation): TraceWatch | [] => {
    const { statement, address } = annotation;
    if (statement.form === 'in' && address !== scopeAddress) {
      scope = new Scope();
      scopeAddress = address;
    }
    switch (statement.form) {
      case 'in': {
        const exitBounds = exitBoundsOf(annotations, address, statement.name);
        return { annotation, scope, exitBounds, ...reading(statement.place, statement.type) };
      }
      case 'let':
        return { annotation, scope, ...reading(statement.value, statement.type) };
      case 'begin':
        return { annotation, scope, formulas: Object.values(statement.keys), type: UNSIGNED_WORD };
      case 'end':
        return { annotation, scope, formulas: [], type: UNSIGNED_WORD };
      default:
        return [];
    }
  });
}

export function markOf({ annotation: { statement }, formulas, exitBounds }: TraceWatch): Mark {
  if (statement.form === 'begin') return { form: 'begin', kind: statement.kind, keys: Object.keys(statement.keys) };
  if (statement.form === 'end') return { form: 'end', kind: statement.kind };
  const { form, name, type, bounds } = statement as Extract<typeof statement, { name: string }>;
  const isArray = type.length !== undefined;
  return {
    form: 'value',
    name,
    type,
    bounds: isArray ? undefined : bounds,
    contract: isArray && form === 'in' ? { entry: bounds, exit: exitBounds } : undefined,
    registers: formulas[0]!.kind === 'registers' ? formulas[0]!.registers : [],
  };
}

/** Of an `in` or a `let`, unless it lies in unmapped memory. An `in` is kept for the formulas that name it. */
export function takeValue({ watch, evaluate }: Hit<TraceWatch>): bigint | undefined {
  const { annotation, formulas, scope, type } = watch;
  const exact = evaluate(formulas[0]!, scope.argument);
  if (exact === undefined) return undefined;
  // An unsigned quantity may wrap. A signed one is kept whole, so that wrapping can be seen.
  const value = type.signed ? exact : BigInt.asUintN(type.bits, exact);
  if (annotation.statement.form === 'in') scope.set(annotation.statement.name, value);
  return value;
}
