// Which definition each name means, and so which sections the program needs.

import { TwiddleError } from '../errors.ts';
import type { ObjectFile, ObjectSymbol, Section } from './object.ts';

/** A symbol in a section of this name is tentative, as `.comm` defines: others may share its name. */
export const COMMON_SECTION = 'COMMON';

export interface InputSymbol {
  readonly object: ObjectFile;
  readonly symbol: ObjectSymbol;
}

export interface InputSection {
  readonly object: ObjectFile;
  readonly section: Section;
}

const STRENGTH = { weak: 0, common: 1, strong: 2 };

export class SymbolResolver {
  /** The objects, then the replacements. */
  readonly inputs: readonly ObjectFile[];
  readonly #globals: Map<string, InputSymbol>;

  constructor(objects: readonly ObjectFile[], replacements: readonly ObjectFile[]) {
    this.inputs = [...objects, ...replacements];
    this.#globals = chooseGlobals(objects);
    for (const [name, replacement] of chooseGlobals(replacements)) {
      const original = this.#globals.get(name);
      if (!original || strengthOf(replacement) >= strengthOf(original)) this.#globals.set(name, replacement);
    }
  }

  /** The definition that a symbol of `object` means. If there is none, the undefined symbol itself. */
  resolve(object: ObjectFile, symbol: ObjectSymbol): InputSymbol {
    return (symbol.binding === 'local' ? undefined : this.#globals.get(symbol.name)) ?? { object, symbol };
  }

  requireGlobal(name: string): InputSymbol {
    const definition = this.#globals.get(name);
    if (!definition) throw new TwiddleError('link', this.explainUndefined(name));
    return definition;
  }

  explainUndefined(name: string): string {
    const owner = this.inputs.find(({ symbols }) =>
      symbols.some((symbol) => symbol.name === name && symbol.section !== 'undefined'),
    );
    return owner ? `'${name}' is local to ${owner.path}; add '.global ${name}' there` : `'${name}' is not defined`;
  }

  /** The sections that go into the output, in input order: all of them, or those that `roots` can reach. */
  keptSections(roots: readonly string[] | undefined): InputSection[] {
    const all = this.inputs.flatMap((object) => object.sections.map((section) => ({ object, section })));
    if (roots) {
      const reachable = this.#reachableFrom(roots);
      return all.filter(({ section }) => section.kind === 'info' || reachable.has(section));
    }
    const withChosenGlobal = new Set([...this.#globals.values()].map(sectionOf));
    return all.filter(({ section }) => section.name !== COMMON_SECTION || withChosenGlobal.has(section));
  }

  #reachableFrom(roots: readonly string[]): Set<Section> {
    const reachable = new Set<Section>();
    const pending = roots.map((name) => this.requireGlobal(name));
    for (let next = pending.pop(); next; next = pending.pop()) {
      const section = sectionOf(next);
      if (!section || section.kind === 'info' || reachable.has(section)) continue;
      reachable.add(section);
      const { object } = next;
      for (const { symbol } of section.relocations) pending.push(this.resolve(object, object.symbols[symbol]!));
    }
    return reachable;
  }
}

export function sectionOf({ object, symbol }: InputSymbol): Section | undefined {
  return typeof symbol.section === 'number' ? object.sections[symbol.section] : undefined;
}

function chooseGlobals(objects: readonly ObjectFile[]): Map<string, InputSymbol> {
  const globals = new Map<string, InputSymbol>();
  for (const object of objects) {
    for (const symbol of object.symbols) {
      if (symbol.binding === 'local' || symbol.section === 'undefined') continue;
      const earlier = globals.get(symbol.name);
      globals.set(symbol.name, earlier ? chooseBetween(earlier, { object, symbol }) : { object, symbol });
    }
  }
  return globals;
}

function chooseBetween(earlier: InputSymbol, later: InputSymbol): InputSymbol {
  const strength = strengthOf(later);
  if (strength !== strengthOf(earlier)) return strength > strengthOf(earlier) ? later : earlier;
  if (strength === STRENGTH.strong) {
    const message = `'${later.symbol.name}' is defined in both ${earlier.object.path} and ${later.object.path}`;
    throw new TwiddleError('link', message, { file: later.object.path });
  }
  return strength === STRENGTH.common && later.symbol.size > earlier.symbol.size ? later : earlier;
}

function strengthOf(definition: InputSymbol): number {
  if (definition.symbol.binding === 'weak') return STRENGTH.weak;
  return sectionOf(definition)?.name === COMMON_SECTION ? STRENGTH.common : STRENGTH.strong;
}
