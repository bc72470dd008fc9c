// The parameters of `.macro` and the arguments of a call. Commas part them, and so does a space between two words:
// `1 + 2 r0` is two arguments.

import { LIMITS } from '../limits.ts';
import { endOfQuoted, endOfSpace, endOfWord, isNamePart, isSpace } from '../text/characters.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type SourceLine, type Spot } from '../text/line.ts';
import type { Memo } from '../text/memo.ts';
import type { Punctuation } from '../text/scan.ts';

export interface Macro {
  readonly name: string;
  readonly parameters: readonly MacroParameter[];
  readonly body: readonly SourceLine[];
  /** The arguments of the calls so far. */
  readonly calls: Map<Memo, Arguments>;
}

/** The value of every parameter. */
type Arguments = ReadonlyMap<string, string>;

interface MacroParameter {
  readonly name: string;
  readonly qualifier: 'req' | 'vararg' | undefined;
  readonly byDefault: string;
}

export function readParameters(cursor: Cursor, punctuation: Punctuation): MacroParameter[] {
  const parameters: MacroParameter[] = [];
  while (!cursor.atEnd) {
    const spot = cursor.spot();
    const name = cursor.expectName('the name of a parameter');
    if (parameters.some((other) => other.name === name)) fail(spot, `there already is a parameter ${quote(name)}`);
    if (parameters.at(-1)?.qualifier === 'vararg') fail(spot, 'a `:vararg` parameter must be the last');
    if (parameters.length === LIMITS.parameters) fail(spot, `a macro may have at most ${LIMITS.parameters} parameters`);
    const qualifier = cursor.take(':') ? readQualifier(cursor) : undefined;
    parameters.push({ name, qualifier, byDefault: cursor.take('=') ? readArgument(cursor, punctuation) : '' });
    cursor.take(',');
  }
  return parameters;
}

function readQualifier(cursor: Cursor): MacroParameter['qualifier'] {
  if (cursor.takeWord('req')) return 'req';
  return cursor.takeWord('vararg') ? 'vararg' : cursor.expected('`req` or `vararg`');
}

/** Takes the rest of the call at `call`. */
export function bindArguments(macro: Macro, cursor: Cursor, call: Spot, punctuation: Punctuation): Arguments {
  const { memo } = cursor.line;
  const known = memo && macro.calls.get(memo);
  const values = known ?? readArguments(macro, cursor, call, punctuation);
  if (memo && !known) macro.calls.set(memo, values);
  cursor.offset = cursor.text.length;
  return values;
}

function readArguments(macro: Macro, cursor: Cursor, call: Spot, punctuation: Punctuation): Arguments {
  const values = new Map<string, string>();
  const hasEquals = cursor.text.includes('=', cursor.offset);
  let hasKeywords = false;
  for (let index = 0; !cursor.atEnd; index++) {
    const named = hasEquals ? readKeyword(macro, cursor, punctuation) : undefined;
    if (hasKeywords && !named) fail(cursor, 'an argument without a name may not follow one with a name');
    hasKeywords = named !== undefined;
    const parameter = named ?? macro.parameters[index] ?? fail(cursor, `too many arguments: ${describe(macro)}`);
    const takesRest = parameter.qualifier === 'vararg' && !named;
    values.set(parameter.name, takesRest ? readTightly(cursor, punctuation) : readArgument(cursor, punctuation));
    cursor.take(',');
  }
  for (const { name, qualifier, byDefault } of macro.parameters) {
    if (values.get(name)) continue;
    if (qualifier === 'req') fail(call, `${quote(name)} needs a value: ${describe(macro)}`);
    values.set(name, byDefault);
  }
  return values;
}

/** GNU takes any `=` before the first bracket or quote of an argument for the end of a parameter's name. */
function readKeyword(macro: Macro, cursor: Cursor, punctuation: Punctuation): MacroParameter | undefined {
  const { text, offset } = cursor;
  readTightly(cursor, punctuation, (token) => /^[=,() "]/.test(token));
  const equals = cursor.offset;
  cursor.offset = offset;
  if (text[equals] !== '=') return undefined;
  const name = cursor.peekWord();
  if (name === '' || endOfSpace(text, offset + name.length) < equals || text[equals + 1] === '=') {
    fail(cursor, 'an argument with `=` in it reads as `NAME=VALUE`: put it in brackets or double quotes');
  }
  const parameter = macro.parameters.find((candidate) => candidate.name === name);
  if (!parameter) fail(cursor, `there is no parameter ${quote(name)}: ${describe(macro)}`);
  cursor.skip(equals + 1 - offset);
  return parameter;
}

function describe({ name, parameters }: Macro): string {
  return `${quote(name)} takes ${parameters.map((parameter) => parameter.name).join(', ') || 'no arguments'}`;
}

/** Double quotes keep the commas and spaces in an argument, and are no part of it. */
export function readArgument(cursor: Cursor, punctuation: Punctuation): string {
  if (cursor.next === '"') return cursor.expectQuoted();
  let depth = 0;
  return readTightly(cursor, punctuation, (character) => {
    if (character === '(' || character === '[') depth++;
    if (character === ')' || character === ']') depth--;
    return character === ',' || (character === ' ' && depth <= 0);
  });
}

/** Reads text as GNU's macros see it: one space between two words, and none beside punctuation. */
export function readTightly(cursor: Cursor, punctuation: Punctuation, isEnd?: (character: string) => boolean): string {
  const { text } = cursor;
  const isWordAt = (offset: number): boolean =>
    offset < text.length &&
    (isNamePart(text.charCodeAt(offset)) || `"'\\${punctuation.wordCharacters}`.includes(text[offset]!));
  let result = '';
  let offset = cursor.offset;
  while (offset < text.length) {
    const isGap = isSpace(text.charCodeAt(offset));
    const end = isGap ? endOfSpace(text, offset) : endOfToken(text, offset);
    const token = isGap ? (isWordAt(offset - 1) && isWordAt(end) ? ' ' : '') : text.slice(offset, end);
    if (isEnd?.(token)) break;
    result += token;
    offset = end;
  }
  cursor.skip(offset - cursor.offset);
  return result;
}

function endOfToken(text: string, start: number): number {
  if (text[start] === '"' || text[start] === "'") return endOfQuoted(text, start);
  return Math.max(endOfWord(text, start), start + 1);
}
