// To GCC an annotation is text like any other. But its values alone should be expanded: after `#define result r4`,
// `let result: i32 = result` still has to name its quantity.

import { tokenise, type Token } from './tokens.ts';

const KEYWORD = /^(within|secret|[iu](8|16|24|32|64))$/;

/** Keeps the words of an annotation among `tokens` from being expanded, if there is one. */
export function shieldAnnotation(tokens: Token[], comment: string): Token[] {
  const mark = tokens.findIndex(({ text }, index) => text === comment && tokens[index - 1]?.text !== '\\');
  if (mark < 0 || tokens[mark + 1]?.text !== ':') return tokens;
  const words = tokens.slice(mark + 2).flatMap(splitRange);
  const form = words[0]?.text;
  const isOwnWord = ({ text }: Token, index: number): boolean =>
    index < (form === 'public' ? 1 : 2) ||
    KEYWORD.test(text) ||
    (form === 'public' && text === 'bytes' && words[index - 1]?.text === ']') ||
    (form === 'begin' && words[index + 1]?.text === '=') ||
    (/^(hi|lo)$/.test(text) && words[index - 1]?.text === '.' && words[index - 2]?.text !== '.');
  const shielded = words.map((word, index) => (isOwnWord(word, index) ? { ...word, mayExpand: false } : word));
  return [...tokens.slice(0, mark + 2), ...shielded];
}

/** In C, `0..Q` is one number. */
function splitRange(token: Token): Token[] {
  const end = /^\d\w*\.\.(?=\w)/.exec(token.text)?.[0].length;
  if (end === undefined) return [token];
  const rest = tokenise({ ...token.line, text: token.text }, end);
  const moved = rest.map((each) => ({ ...each, line: token.line, offset: token.offset + each.offset }));
  return [{ ...token, text: token.text.slice(0, end) }, ...moved];
}
