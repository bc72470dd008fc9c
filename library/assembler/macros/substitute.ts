// Puts the values of a macro's parameters, or of an `.irp` variable, into a line of its body.

import { grouped, LIMITS } from '../limits.ts';
import { endOfWord } from '../text/characters.ts';
import { fail, type MacroCall, type SourceLine } from '../text/line.ts';

/** Text by parameter name. `@` holds the number of the expansion. */
export type Substitutions = ReadonlyMap<string, string>;

interface Replacement {
  /** The offset just after the reference. */
  readonly end: number;
  readonly text: string;
}

export function substitute(template: SourceLine, values: Substitutions, call: MacroCall | undefined): SourceLine {
  const source = template.text;
  let text = '';
  let copied = 0;
  for (let start = source.indexOf('\\'); start >= 0; start = source.indexOf('\\', copied)) {
    const replacement = replacementAt(template, start, values);
    text += source.slice(copied, start) + replacement.text;
    copied = replacement.end;
    if (text.length > LIMITS.lineCharacters) {
      const limit = `the limit of ${grouped(LIMITS.lineCharacters)} characters`;
      fail({ line: { ...template, call }, offset: start }, `with its arguments, the line exceeds ${limit}`);
    }
  }
  return {
    text: text + source.slice(copied),
    isAnnotation: template.isAnnotation,
    followsSeparator: template.followsSeparator,
    file: template.file,
    number: template.number,
    column: template.column,
    sourceAt: (offset) => ({ line: template, offset: offsetInTemplate(template, values, offset) }),
    call,
  };
}

/** A backslash that names no parameter stays, for a string or an inner macro to use. */
function replacementAt({ text, isAnnotation }: SourceLine, start: number, values: Substitutions): Replacement {
  if (text.startsWith('()', start + 1)) return { end: start + 3, text: '' };
  let name = text[start + 1] === '@' ? '@' : text.slice(start + 1, endOfWord(text, start + 1));
  // To GNU a dot is part of the name, but in an annotation it starts a lane or a range.
  if (isAnnotation && !values.has(name)) name = name.split('.', 1)[0]!;
  const value = values.get(name);
  return value === undefined ? { end: start + 1, text: '\\' } : { end: start + 1 + name.length, text: value };
}

/** Any offset within a substituted value leads back to its backslash. */
function offsetInTemplate(template: SourceLine, values: Substitutions, offset: number): number {
  let growth = 0;
  let start = template.text.indexOf('\\');
  while (start >= 0 && start + growth <= offset) {
    const { end, text } = replacementAt(template, start, values);
    if (offset < start + growth + text.length) return start;
    growth += text.length - (end - start);
    start = template.text.indexOf('\\', end);
  }
  return offset - growth;
}
