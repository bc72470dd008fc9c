// C's preprocessing tokens (ISO C, 6.4), and the way back from them to text.

import { LineBuilder } from '../text/builder.ts';
import { isDigit } from '../text/characters.ts';
import type { SourceLine, Spot } from '../text/line.ts';

/** What comes before a token. At the edge of an expansion, a space is written only to keep two tokens apart. */
export const GAP = { none: 0, edge: 1, space: 2 } as const;
export type Gap = (typeof GAP)[keyof typeof GAP];

/** A token without text only carries a gap. */
export interface Token extends Spot {
  readonly text: string;
  readonly gap: Gap;
  /** A name that may still be replaced, if it is that of a macro. */
  readonly mayExpand: boolean;
}

/** A quote that is not closed, as in the comment `@ don't`, takes the rest of its line. */
export const QUOTED = String.raw`"(?:[^"\\]|\\[^]?)*"?|'(?:[^'\\]|\\[^]?)*'?`;
const NUMBER = String.raw`\.?\d(?:[eEpP][+-]|[\w.])*`;
const OPERATOR = String.raw`\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=`;
const TOKEN = new RegExp(String.raw`L?(?:${QUOTED})|[A-Za-z_]\w*|${NUMBER}|${OPERATOR}|[^ \t\f\v]`, 'g');

/** For the text of one token. */
export function isName(text: string): boolean {
  const first = text.charAt(0);
  const isWideString = first === 'L' && (text[1] === '"' || text[1] === "'");
  return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z' && !isWideString) || first === '_';
}

export function newToken(text: string, gap: Gap, { line, offset }: Spot, mayExpand = isName(text)): Token {
  return { text, gap, mayExpand, line, offset };
}

export function tokenise(line: SourceLine, start = 0): Token[] {
  const tokens: Token[] = [];
  let end = (TOKEN.lastIndex = start);
  for (let match = TOKEN.exec(line.text); match; match = TOKEN.exec(line.text)) {
    const [text, offset] = [match[0], match.index];
    tokens.push({ text, gap: offset > end ? GAP.space : GAP.none, mayExpand: isName(text), line, offset });
    end = TOKEN.lastIndex;
  }
  return tokens;
}

export function isOneToken(text: string): boolean {
  TOKEN.lastIndex = 0;
  return TOKEN.exec(text)?.[0] === text;
}

export function widerGap(first: Gap, second: Gap): Gap {
  return first > second ? first : second;
}

/** Drops the tokens without text, and hands their gaps on. */
export function withoutBlanks(tokens: readonly Token[]): Token[] {
  const solid: Token[] = [];
  let gap: Gap = GAP.none;
  for (const token of tokens) {
    gap = widerGap(gap, token.gap);
    if (token.text === '') continue;
    solid.push(gap === token.gap ? token : newToken(token.text, gap, token, token.mayExpand));
    gap = GAP.none;
  }
  return solid;
}

/** Undefined if there is nothing to spell. */
export function spell(tokens: readonly Token[]): SourceLine | undefined {
  const builder = new LineBuilder();
  let previous = '';
  for (const token of withoutBlanks(tokens)) {
    const { text, gap } = token;
    if (previous !== '' && (gap === GAP.space || (gap === GAP.edge && mayMerge(previous, text)))) builder.text += ' ';
    builder.add(text, token);
    previous = text;
  }
  return previous === '' ? undefined : builder.finish();
}

function isNumber(text: string): boolean {
  return isDigit(text.charCodeAt(text.startsWith('.') ? 1 : 0));
}

/** GCC is warier than it needs to be, and its spaces part the arguments of the assembler's macros. */
function mayMerge(left: string, right: string): boolean {
  if (isName(left)) return /^(\w+$|["'])/.test(right);
  if (isNumber(left)) return /^[\w.+'-]/.test(right);
  if (left === '\\') return isName(right);
  if (left === '.') return isNumber(right) || right.startsWith('.');
  return /^\/[/*]/.test(left + right) || (!/["']/.test(left) && isOneToken(left + right[0]));
}
