// Puts the arguments of a call into a macro's body, with the operators `#` and `##`.

import type { Budget } from '../limits.ts';
import type { Definition } from './definitions.ts';
import { GAP, isOneToken, newToken, widerGap, type Token } from './tokens.ts';

export interface Call {
  readonly name: Token;
  readonly values: readonly (readonly Token[])[];
  readonly expand: (tokens: readonly Token[]) => readonly Token[];
}

/** The tokens of the body take the place of the macro's name in the source, and the arguments keep their own. */
export function fillIn(macro: Definition, call: Call, budget: Budget): Token[] {
  const { body } = macro;
  if (typeof body === 'function') return [newToken(body(call.name), GAP.none, call.name)];
  budget.tokens.spend(body.length, call.name);
  const filler = new Filler(macro, call, budget);
  for (let index = 0; index < body.length; index++) index += filler.add(body, index);
  return filler.tokens;
}

function atEdge(token: Token): Token {
  return newToken(token.text, widerGap(token.gap, GAP.edge), token, token.mayExpand);
}

class Filler {
  readonly tokens: Token[] = [];
  readonly #parameters: readonly string[];
  readonly #variadicIndex: number | undefined;
  readonly #call: Call;
  readonly #budget: Budget;
  readonly #expanded: (readonly Token[])[] = [];
  #isPasting = false;

  constructor({ parameters = [], isVariadic }: Definition, call: Call, budget: Budget) {
    this.#parameters = parameters;
    this.#variadicIndex = isVariadic ? parameters.length - 1 : undefined;
    this.#call = call;
    this.#budget = budget;
  }

  /** Adds what one token of the body stands for. Returns how many more it has used up. */
  add(body: readonly Token[], index: number): number {
    const token = body[index]!;
    const following = body[index + 1]?.text ?? '';
    const parameter = this.#parameters.indexOf(token.text);
    // In assembly, a `#` that no parameter follows is the sign of a constant.
    const quoted = token.text === '#' ? this.#parameters.indexOf(following) : -1;
    if (token.text === '##') this.#isPasting = true;
    else if (quoted >= 0) this.#append(this.#stringOf(this.#call.values[quoted] ?? [], token));
    else if (parameter < 0) this.#append(newToken(token.text, token.gap, this.#call.name, token.mayExpand));
    else this.#addArgument(parameter, token, following === '##');
    return Number(quoted >= 0);
  }

  #addArgument(parameter: number, use: Token, isBeforePaste: boolean): void {
    const { name, values, expand } = this.#call;
    const written = values[parameter];
    if (this.#isPasting && parameter === this.#variadicIndex && this.tokens.at(-1)!.text === ',') {
      // GNU's `, ## __VA_ARGS__` pastes nothing, but drops the comma if there are no such arguments.
      if (!written) this.tokens.pop();
      this.#isPasting = false;
      return this.#appendAll(written ?? []);
    }
    const [first, ...rest] = written ?? [];
    const value = first ? [newToken(first.text, GAP.none, first, first.mayExpand), ...rest] : [];
    if (this.#isPasting) this.#appendAll(written ?? []);
    else {
      this.#append(newToken('', widerGap(use.gap, GAP.edge), name, false));
      this.#appendAll(isBeforePaste ? value : (this.#expanded[parameter] ??= expand(value)));
    }
    this.#isPasting = false;
    if (!isBeforePaste) this.#append(newToken('', GAP.edge, name, false));
  }

  #appendAll(tokens: readonly Token[]): void {
    this.#budget.tokens.spend(tokens.length, this.#call.name);
    for (const token of tokens) this.#append(token);
  }

  /** In assembly, two tokens that do not make one are no error. They stay side by side. */
  #append(token: Token): void {
    const left = this.#isPasting ? this.tokens.at(-1) : undefined;
    this.#isPasting = false;
    if (!left) return void this.tokens.push(token);
    const text = left.text + token.text;
    this.#budget.preprocessed.spend(text.length, this.#call.name);
    if (left.text === '') return void this.tokens.push(newToken(text, GAP.none, token, token.mayExpand));
    this.tokens.pop();
    if (isOneToken(text)) this.tokens.push(atEdge(newToken(text, left.gap, left)));
    else this.tokens.push(atEdge(left), atEdge(token));
  }

  #stringOf(tokens: readonly Token[], { gap }: Token): Token {
    this.#budget.tokens.spend(tokens.length, this.#call.name);
    const pieces = tokens.map((token, index) => {
      this.#budget.preprocessed.spend(token.text.length, this.#call.name);
      const text = /^L?["']/.test(token.text) ? token.text.replace(/["\\]/g, '\\$&') : token.text;
      return index > 0 && token.gap === GAP.space ? ` ${text}` : text;
    });
    // A last backslash on its own would escape the closing quote.
    const loose = tokens.length - 1 - tokens.findLastIndex(({ text }) => text !== '\\');
    const text = pieces.join('').slice(0, loose % 2 === 1 ? -1 : undefined);
    return atEdge(newToken(`"${text}"`, this.#isPasting ? GAP.none : gap, this.#call.name));
  }
}
