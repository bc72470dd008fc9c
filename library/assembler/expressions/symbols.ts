import type { ObjectSymbol } from '../../elf/index.ts';
import type { Budget } from '../limits.ts';
import type { Position } from '../sections/section.ts';
import { isDigit } from '../text/characters.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { parseTree, type Tree } from './parse.ts';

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
}

export function newSymbol(name: string, spot: Spot, position?: Position): AssemblySymbol {
  const attributes = { binding: 'local', type: 'none', size: 0, isHidden: false, isTarget: false } as const;
  return { name, spot, position, value: undefined, ...attributes };
}

export function isDefined(symbol: AssemblySymbol): boolean {
  return symbol.position !== undefined || symbol.value !== undefined;
}

/** `.`, numeric labels and those that start with `.L` stay out of the object file. */
export function isTemporary({ name, binding }: AssemblySymbol): boolean {
  return binding === 'local' && (name === '.' || name.startsWith('.L') || isDigit(name.charCodeAt(0)));
}

export function referenceTo(symbol: AssemblySymbol): Expression {
  return { kind: 'symbol', symbol };
}

const NUMERIC_REFERENCE = /^\d+[bf]$/;

/** Reading a number or a name takes about as long as this many steps through an expression. */
const STEPS_PER_LEAF = 2;

export class SymbolTable {
  /** Every symbol that an expression names is added to this. */
  mentioned: AssemblySymbol[] = [];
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

  findOrAdd(name: string, spot: Spot): AssemblySymbol {
    let symbol = this.#byName.get(name);
    if (!symbol) this.#byName.set(name, (symbol = newSymbol(name, spot)));
    return symbol;
  }

  defineLabel(name: string, position: Position, spot: Spot): AssemblySymbol {
    const symbol = isDigit(name.charCodeAt(0)) ? this.#nextNumeric(name, spot) : this.#renew(name, spot);
    symbol.position = position;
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
    return parseTree(cursor, () => {
      this.#budget.spend('steps', STEPS_PER_LEAF, cursor);
      const word = cursor.peekWord();
      const isNumeric = isDigit(word.charCodeAt(0));
      if (word === '' || (isNumeric && !NUMERIC_REFERENCE.test(word))) return undefined;
      const spot = cursor.spot();
      cursor.skip(word.length);
      const symbol =
        word === '.'
          ? newSymbol(word, spot, here())
          : isNumeric
            ? this.#findNumeric(word, spot)
            : this.findOrAdd(word, spot);
      this.mentioned.push(symbol);
      return symbol.value?.kind === 'constant' ? symbol.value : referenceTo(symbol);
    });
  }

  /** The symbol that a definition fills in. Redefining makes a new one, and earlier uses keep the old. */
  #renew(name: string, spot: Spot): AssemblySymbol {
    const old = this.findOrAdd(name, spot);
    if (old.position) failAsDefined(old, spot);
    if (!old.value) return old;
    const renewed = { ...old, value: undefined };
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
  fail(spot, `${quote(name)} is not defined`);
}
