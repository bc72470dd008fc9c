import type { ObjectSymbol } from '../../elf/index.ts';
import type { Budget } from '../limits.ts';
import type { Position } from '../sections/section.ts';
import { isDigit } from '../text/characters.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { compileExpression } from './compile.ts';
import { constant, parseTree, takeSymbolName, type Tree } from './parse.ts';

/** Its names are already bound to symbols, so a later `.set` does not change what it means. */
export type Expression = Tree<{ readonly kind: 'symbol'; readonly symbol: AssemblySymbol }>;

/** A label has a `position`, an assigned symbol has a `value`, and one that is still undefined has neither. */
export interface AssemblySymbol {
  readonly name: string;
  /** Where it was defined, or until then, first used. */
  spot: Spot;
  position: Position | undefined;
  value: Expression | undefined;
  binding: ObjectSymbol['binding'];
  type: ObjectSymbol['type'];
  size: number;
  /** Named by `.hidden` or the like, so that no shared library could replace it. */
  isHidden: boolean;
  /** An instruction or a datum refers to it, so the program may jump there. */
  isTarget: boolean;
  /** An expression refers to it, and must not see a later definition. */
  isHeld: boolean;
}

export function newSymbol(name: string, spot: Spot, position?: Position): AssemblySymbol {
  return {
    name,
    spot,
    position,
    value: undefined,
    binding: 'local',
    type: 'none',
    size: 0,
    isHidden: false,
    isTarget: false,
    isHeld: false,
  };
}

export function isDefined(symbol: AssemblySymbol): boolean {
  return symbol.position !== undefined || symbol.value !== undefined;
}

/** `.`, numeric labels and those that start with `.L` stay out of the object file. */
export function isTemporary({ name, binding }: AssemblySymbol): boolean {
  return binding === 'local' && (name === '.' || name.startsWith('.L') || isDigit(name.charCodeAt(0)));
}

export function referenceTo(symbol: AssemblySymbol): Expression {
  symbol.isHeld = true;
  return { kind: 'symbol', symbol };
}

/** Reading a number or a name takes about as long as this many steps through an expression. */
const STEPS_PER_LEAF = 2;

export class SymbolTable {
  /** If there is one, every name that an expression uses is added to it. */
  mentioned: Set<string> | undefined;
  readonly #budget: Budget;
  readonly #byName = new Map<string, AssemblySymbol>();
  /** Under `1b` the latest label `1:`, and under `1f` the next. */
  readonly #numeric = new Map<string, AssemblySymbol>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** The last definition of each name, in the order in which the names first appeared. */
  get all(): Iterable<AssemblySymbol> {
    return this.#byName.values();
  }

  find(name: string): AssemblySymbol | undefined {
    return this.#byName.get(name);
  }

  /** Undefined unless the name stands for a number at this point in the file. */
  readonly constantNamed = (name: string): bigint | undefined => {
    const value = this.#byName.get(name)?.value;
    return value?.kind === 'constant' ? value.value : undefined;
  };

  /** Whether `number:` stands anywhere above. */
  hasNumericLabel(number: bigint): boolean {
    return this.#numeric.has(`${number}b`);
  }

  findOrAdd(name: string, spot: Spot): AssemblySymbol {
    let symbol = this.#byName.get(name);
    if (!symbol) this.#byName.set(name, (symbol = newSymbol(name, spot)));
    return symbol;
  }

  defineLabel(name: string, position: Position, spot: Spot): AssemblySymbol {
    const symbol = isDigit(name.charCodeAt(0)) ? this.#nextNumeric(name, spot) : this.#renew(name, spot);
    symbol.position = position;
    symbol.value = undefined;
    symbol.spot = spot;
    return symbol;
  }

  assign(name: string, value: Expression, spot: Spot): AssemblySymbol {
    const symbol = this.#renew(name, spot);
    symbol.value = value;
    symbol.spot = spot;
    return symbol;
  }

  /** `here` gives the position that `.` stands for. */
  parse(cursor: Cursor, here: () => Position): Expression {
    const number = cursor.line.memo && this.#takeRepeatedConstant(cursor);
    return number === undefined ? parseTree(cursor, () => this.#readSymbol(cursor, here)) : constant(number);
  }

  /** Most expressions in macros come to a number, which needs no second parsing. Any other is left where it is. */
  #takeRepeatedConstant(cursor: Cursor): bigint | undefined {
    const { offset } = cursor;
    const { evaluate, names, leafCount } = cursor.once(compileExpression);
    const number = evaluate(this.constantNamed);
    if (number === undefined) cursor.offset = offset;
    else this.#budget.steps.spend(STEPS_PER_LEAF * leafCount, cursor);
    if (this.mentioned) for (const name of names) this.mentioned.add(name);
    return number;
  }

  #readSymbol(cursor: Cursor, here: () => Position): Expression | undefined {
    this.#budget.steps.spend(STEPS_PER_LEAF, cursor);
    const spot = cursor.spot();
    const name = takeSymbolName(cursor);
    if (name === undefined) return undefined;
    this.mentioned?.add(name);
    if (name === '.') return referenceTo(newSymbol(name, spot, here()));
    const symbol = isDigit(name.charCodeAt(0)) ? this.#findNumeric(name, spot) : this.findOrAdd(name, spot);
    return symbol.value?.kind === 'constant' ? symbol.value : referenceTo(symbol);
  }

  /** The symbol that a definition fills in. Earlier uses keep the value that it had. */
  #renew(name: string, spot: Spot): AssemblySymbol {
    const old = this.findOrAdd(name, spot);
    if (old.position) failAsDefined(old, spot);
    if (!old.value || !old.isHeld) return old;
    const renewed = { ...old, value: undefined, isHeld: false };
    this.#byName.set(name, renewed);
    return renewed;
  }

  #findNumeric(reference: string, spot: Spot): AssemblySymbol {
    const key = reference.replace(/^0+(?=\d)/, '');
    let symbol = this.#numeric.get(key);
    if (!symbol && key.endsWith('b')) fail(spot, `there is no label ${quote(`${key.slice(0, -1)}:`)} above this`);
    if (!symbol) this.#numeric.set(key, (symbol = newSymbol(key, spot)));
    return symbol;
  }

  #nextNumeric(digits: string, spot: Spot): AssemblySymbol {
    if (!/^\d+$/.test(digits)) fail(spot, 'a label that starts with a digit must be all digits');
    const symbol = this.#findNumeric(`${digits}f`, spot);
    this.#numeric.delete(symbol.name);
    this.#numeric.set(`${symbol.name.slice(0, -1)}b`, symbol);
    return symbol;
  }
}

export function failAsDefined({ name, spot: { line } }: AssemblySymbol, spot: Spot): never {
  const advice = spot.line.call ? '; in a macro, use a numeric label or put `\\@` in the name' : '';
  fail(spot, `${quote(name)} is already defined at ${line.file}:${line.number}${advice}`);
}

export function failAsUndefined({ name }: AssemblySymbol, spot: Spot): never {
  if (isDigit(name.charCodeAt(0))) fail(spot, `there is no label ${quote(`${name.slice(0, -1)}:`)} below this`);
  fail(spot, `${quote(name)} is not defined${/^r\d+$/i.test(name) ? ', and there is no such register' : ''}`);
}
