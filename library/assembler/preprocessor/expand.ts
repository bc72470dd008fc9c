// Replaces macros in a run of tokens (ISO C, 6.10.3).

import { LIMITS, type Budget } from '../limits.ts';
import { fail, quote } from '../text/line.ts';
import type { Definition, Definitions } from './definitions.ts';
import { fillIn } from './fill-in.ts';
import { GAP, newToken, widerGap, withoutBlanks, type Token } from './tokens.ts';

/** The text after the tokens that are being expanded, since a call may go on in later lines. */
export interface LaterLines {
  startWithBracket(): boolean;
  next(): Token[] | undefined;
}

/** What is still to be read, last first. A definition marks the end of its own expansion. */
type Pending = (Token | Definition)[];

const OPERATORS_OF_CONDITIONS = new Set(['defined', '__has_include']);

export class Expander {
  readonly #definitions: Definitions;
  readonly #budget: Budget;
  /** A macro is not replaced inside its own expansion. */
  readonly #active = new Set<Definition>();
  #depth = 0;

  constructor(definitions: Definitions, budget: Budget) {
    this.#definitions = definitions;
    this.#budget = budget;
  }

  /** In a condition, what follows `defined` is left as it is. */
  expand(tokens: readonly Token[], context?: LaterLines | 'condition'): Token[] {
    const later = context === 'condition' ? undefined : context;
    const pending: Pending = tokens.toReversed();
    const result: Token[] = [];
    let isShielded = false;
    for (let token = this.#take(pending); token; token = this.#take(pending)) {
      const macro = token.mayExpand && !isShielded ? this.#definitions.get(token.text) : undefined;
      if (macro && (!macro.parameters || this.#takeBracket(pending, later)))
        this.#replace(macro, token, pending, later);
      else result.push(token);
      if (context === 'condition' && token.text !== '' && token.text !== '(') {
        isShielded = OPERATORS_OF_CONDITIONS.has(token.text) || (isShielded && token.text === '<');
      }
    }
    return result;
  }

  #take(pending: Pending): Token | undefined {
    for (let next = pending.pop(); next; next = pending.pop()) {
      if ('body' in next) this.#active.delete(next);
      else {
        this.#budget.tokens.spend(1, next);
        const isActive = next.mayExpand && this.#active.has(this.#definitions.get(next.text)!);
        return isActive ? newToken(next.text, next.gap, next, false) : next;
      }
    }
    return undefined;
  }

  #takeBracket(pending: Pending, later: LaterLines | undefined): boolean {
    const index = pending.findLastIndex((next) => !('body' in next) && next.text !== '');
    if (index < 0 ? !later?.startWithBracket() : (pending[index] as Token).text !== '(') return false;
    while (this.#takeAcrossLines(pending, later)!.text !== '(');
    return true;
  }

  #takeAcrossLines(pending: Pending, later: LaterLines | undefined): Token | undefined {
    for (;;) {
      const token = this.#take(pending);
      const line = token ? undefined : later?.next();
      if (!line) return token;
      for (const each of line.toReversed()) pending.push(each);
      if (line[0]) pending.push(newToken('', GAP.space, line[0]));
    }
  }

  #replace(macro: Definition, name: Token, pending: Pending, later: LaterLines | undefined): void {
    const values = macro.parameters ? this.#readArguments(macro, name, pending, later) : [];
    const expand = (tokens: readonly Token[]): Token[] => this.#expandArgument(tokens, name);
    const replacement = fillIn(macro, { name, values, expand }, this.#budget);
    this.#active.add(macro);
    pending.push(newToken('', GAP.edge, name, false), macro);
    for (let index = replacement.length - 1; index >= 0; index--) pending.push(replacement[index]!);
    pending.push(newToken('', widerGap(name.gap, GAP.edge), name, false));
  }

  #expandArgument(tokens: readonly Token[], name: Token): Token[] {
    if (++this.#depth > LIMITS.nesting) {
      fail(name, `calls of macros exceed the limit of ${LIMITS.nesting} inside each other's arguments`);
    }
    const expanded = this.expand(tokens);
    this.#depth--;
    return expanded;
  }

  /** From after the opening bracket. A variadic parameter that is left out altogether gets no value. */
  #readArguments(macro: Definition, name: Token, pending: Pending, later: LaterLines | undefined): Token[][] {
    const { parameters = [], isVariadic } = macro;
    const values: Token[][] = [[]];
    for (let depth = 0; ;) {
      const token = this.#takeAcrossLines(pending, later);
      if (!token) fail(name, `the arguments of ${quote(macro.name)} have no closing \`)\``);
      if (token.text === '(') depth++;
      if (token.text === ')' && depth-- === 0) break;
      if (token.text === ',' && depth === 0 && !(isVariadic && values.length === parameters.length)) values.push([]);
      else values.at(-1)!.push(token);
    }
    const solid = values.map(withoutBlanks);
    const isEmpty = solid.length === 1 && solid[0]!.length === 0;
    if (isEmpty && parameters.length === (isVariadic ? 1 : 0)) return [];
    if (solid.length === parameters.length || (isVariadic && solid.length === parameters.length - 1)) return solid;
    const expected = `${parameters.join(', ') || 'no arguments'}, but is given ${solid.length}`;
    fail(name, `${quote(macro.name)} takes ${expected}`);
  }
}
