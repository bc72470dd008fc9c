// Puts the values of a macro's parameters, or of an `.irp` variable, into a line of its body.

import { grouped } from '../../grouped.ts';
import { LIMITS } from '../limits.ts';
import { endOfWord } from '../text/characters.ts';
import { Cursor } from '../text/cursor.ts';
import { fail, type MacroCall, type SourceLine } from '../text/line.ts';
import type { Memo, Memos } from '../text/memo.ts';
import { Trie } from '../trie.ts';

export interface Substitutions {
  /** Text by parameter name. */
  readonly values: ReadonlyMap<string, string>;
  /** What `\@` stands for. */
  readonly count: number;
}

interface Replacement {
  /** The offset just after the reference. */
  readonly end: number;
  readonly text: string;
}

/** What a line of a body has become so far, by the values of the names that it may refer to. */
interface Outcomes {
  readonly names: readonly string[];
  readonly byValues: Trie<string | undefined, Memo>;
}

const COUNT = '@';

export function substitute(
  template: SourceLine,
  substitutions: Substitutions,
  call: MacroCall | undefined,
  memos: Memos,
): SourceLine {
  const outcome = outcomeOf(template, substitutions);
  const text = outcome?.value?.text ?? substitutedText(template, substitutions, call);
  return {
    text,
    isAnnotation: template.isAnnotation,
    followsSeparator: template.followsSeparator,
    file: template.file,
    number: template.number,
    column: template.column,
    sourceAt: (offset) => ({ line: template, offset: offsetInTemplate(template, substitutions, offset) }),
    call,
    memo: outcome && (outcome.value ??= memos.of(text)),
  };
}

/** Undefined for a line that will not come out the same again. */
function outcomeOf(template: SourceLine, { values }: Substitutions): Outcomes['byValues'] | undefined {
  const outcomes = template.memo && new Cursor(template).once(startOutcomes);
  if (!outcomes) return undefined;
  let outcome = outcomes.byValues;
  for (const name of outcomes.names) outcome = outcome.child(values.get(name));
  return outcome;
}

function startOutcomes({ text }: Cursor): Outcomes | undefined {
  const names = new Set<string>();
  for (let start = text.indexOf('\\'); start >= 0; start = text.indexOf('\\', start + 1)) {
    const name = nameAfter(text, start);
    if (name !== '') names.add(name).add(beforeDot(name));
  }
  return names.has(COUNT) ? undefined : { names: [...names], byValues: new Trie() };
}

function substitutedText(template: SourceLine, substitutions: Substitutions, call: MacroCall | undefined): string {
  const source = template.text;
  let text = '';
  let copied = 0;
  for (let start = source.indexOf('\\'); start >= 0; start = source.indexOf('\\', copied)) {
    const replacement = replacementAt(template, start, substitutions);
    text += source.slice(copied, start) + replacement.text;
    copied = replacement.end;
    if (text.length > LIMITS.lineCharacters) {
      const limit = `the limit of ${grouped(LIMITS.lineCharacters)} characters`;
      fail({ line: { ...template, call }, offset: start }, `with its arguments, the line exceeds ${limit}`);
    }
  }
  return text + source.slice(copied);
}

function nameAfter(text: string, backslash: number): string {
  return text[backslash + 1] === COUNT ? COUNT : text.slice(backslash + 1, endOfWord(text, backslash + 1));
}

const beforeDot = (name: string): string => (name.includes('.') ? name.slice(0, name.indexOf('.')) : name);

/** A backslash that names no parameter stays, for a string or an inner macro to use. */
function replacementAt(
  { text, isAnnotation }: SourceLine,
  start: number,
  { values, count }: Substitutions,
): Replacement {
  if (text.startsWith('()', start + 1)) return { end: start + 3, text: '' };
  let name = nameAfter(text, start);
  // To GNU a dot is part of the name, but in an annotation it starts a lane or a range.
  if (isAnnotation && !values.has(name)) name = beforeDot(name);
  const value = name === COUNT ? String(count) : values.get(name);
  return value === undefined ? { end: start + 1, text: '\\' } : { end: start + 1 + name.length, text: value };
}

/** Any offset within a substituted value leads back to its backslash. */
function offsetInTemplate(template: SourceLine, substitutions: Substitutions, offset: number): number {
  let growth = 0;
  let start = template.text.indexOf('\\');
  while (start >= 0 && start + growth <= offset) {
    const { end, text } = replacementAt(template, start, substitutions);
    if (offset < start + growth + text.length) return start;
    growth += text.length - (end - start);
    start = template.text.indexOf('\\', end);
  }
  return offset - growth;
}
