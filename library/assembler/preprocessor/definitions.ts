// What `#define` says, and the table of the macros in force.

import { LIMITS } from '../limits.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { GAP, isName, type Token } from './tokens.ts';

export interface Definition {
  readonly name: string;
  /** Undefined for a macro without brackets. */
  readonly parameters?: readonly string[];
  /** The last parameter takes all the remaining arguments. */
  readonly isVariadic?: boolean;
  /** A function gives the text of a macro such as `__LINE__`. */
  readonly body: readonly Token[] | ((use: Spot) => string);
}

export function expectMacroName(token: Token | undefined, directive: Spot): string {
  if (!token || !isName(token.text) || token.text === 'defined')
    fail(token ?? directive, 'expected a name for a macro');
  return token.text;
}

/** `tokens` are those after the word `define`. */
export function readDefinition(tokens: readonly Token[], directive: Spot): Definition {
  const name = expectMacroName(tokens[0], directive);
  const opening = tokens[1];
  if (opening?.text !== '(' || opening.gap !== GAP.none) return { name, body: checkBody(tokens.slice(1)) };
  const close = tokens.findIndex(({ text }) => text === ')');
  if (close < 0) fail(opening, `the parameters of ${quote(name)} have no closing \`)\``);
  return { name, ...readParameters(tokens.slice(2, close), tokens[close]!), body: checkBody(tokens.slice(close + 1)) };
}

function readParameters(tokens: readonly Token[], close: Token): Pick<Definition, 'parameters' | 'isVariadic'> {
  const last = tokens.at(-1);
  const isVariadic = last?.text === '...';
  const listed = isVariadic ? tokens.slice(0, -1) : [...tokens];
  if (isVariadic && listed.length % 2 === 0) listed.push({ ...last, text: '__VA_ARGS__' });
  if (listed.at(-1)?.text === ',') listed.push(close);
  const parameters: string[] = [];
  for (const [index, token] of listed.entries()) {
    if (index % 2 === 1) {
      if (token.text === ',') continue;
      fail(token, `expected a comma or \`)\`, but found ${quote(token.text)}`);
    }
    if (!isName(token.text)) fail(token, `expected the name of a parameter, but found ${quote(token.text)}`);
    if (parameters.includes(token.text)) fail(token, `there already is a parameter ${quote(token.text)}`);
    if (parameters.push(token.text) > LIMITS.parameters) {
      fail(token, `a macro may have at most ${LIMITS.parameters} parameters`);
    }
  }
  return { parameters, isVariadic };
}

function checkBody(body: Token[]): Token[] {
  const misplaced = [body[0], body.at(-1)].find((token) => token?.text === '##');
  if (misplaced) fail(misplaced, '`##` must stand between two tokens');
  const optional = body.find(({ text }) => text === '__VA_OPT__');
  if (optional) fail(optional, '`__VA_OPT__` is not supported: write `, ## __VA_ARGS__` to drop a comma');
  if (body[0]) body[0] = { ...body[0], gap: GAP.none };
  return body;
}

export class Definitions {
  readonly #byName = new Map<string, Definition>();
  #initials = '_';
  /** Finds the words that start as some macro does, which spares most lines the look-ups. */
  #candidates = /\b_\w*/g;

  get(name: string): Definition | undefined {
    return this.#byName.get(name);
  }

  /** As in GCC, which only warns, a second definition replaces the first. */
  add(definition: Definition): void {
    const initial = definition.name[0]!;
    this.#byName.set(definition.name, definition);
    if (this.#initials.includes(initial)) return;
    this.#initials += initial;
    this.#candidates = new RegExp(`\\b[${this.#initials}]\\w*`, 'g');
  }

  remove(name: string): void {
    this.#byName.delete(name);
  }

  occurIn(text: string): boolean {
    const candidates = this.#candidates;
    candidates.lastIndex = 0;
    for (let word = candidates.exec(text); word; word = candidates.exec(text)) {
      if (this.#byName.has(word[0])) return true;
    }
    return false;
  }
}
