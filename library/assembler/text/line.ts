import { TwiddleError } from '../../errors.ts';
import type { Memo } from './memo.ts';

/** A line of a file, or once that is scanned, one of its statements or annotations without the comments. */
export interface SourceLine {
  readonly text: string;
  readonly isAnnotation: boolean;
  /** Another statement comes before it on its line, or at least the character that parts them. */
  readonly followsSeparator: boolean;
  readonly file: string;
  readonly number: number;
  /** Where `text` starts in its line of the file. */
  readonly column: number;
  /** For text that is not one piece of one line: the source of what stands at an offset. */
  readonly sourceAt: ((offset: number) => Spot) | undefined;
  /** The expansion that produced it. */
  readonly call: MacroCall | undefined;
  /** For a line that may come again. It belongs to the text, so a copy with another text must not keep it. */
  readonly memo: Memo | undefined;
}

export interface MacroCall {
  readonly macro: string;
  readonly line: SourceLine;
}

/** What an error points at. */
export interface Spot {
  readonly line: SourceLine;
  readonly offset: number;
}

export function plainLine(text: string, file: string, number: number, column = 1): SourceLine {
  return {
    text,
    isAnnotation: false,
    followsSeparator: false,
    file,
    number,
    column,
    sourceAt: undefined,
    call: undefined,
    memo: undefined,
  };
}

/** The line as part of another expansion. Spreading it would take several times as long. */
export function inCall(line: SourceLine, call: MacroCall | undefined, memo = line.memo): SourceLine {
  const { isAnnotation, followsSeparator, file, number, column, sourceAt } = line;
  return { text: memo?.text ?? line.text, isAnnotation, followsSeparator, file, number, column, sourceAt, call, memo };
}

/** The same spot in the text as it was written. */
export function asWritten(spot: Spot): Spot {
  const { line, offset } = spot;
  return line.sourceAt ? asWritten(line.sourceAt(offset)) : spot;
}

export function fail(spot: Spot, message: string): never {
  const { line, offset } = asWritten(spot);
  const location = { file: line.file, line: line.number, column: line.column + offset };
  throw new TwiddleError('assembly', message + describeCalls(spot.line), location);
}

export function startOf(line: SourceLine): Spot {
  return { line, offset: 0 };
}

const MOST_CALLS_SHOWN = 6;

function describeCalls(line: SourceLine): string {
  const calls: string[] = [];
  for (let call = line.call; call; call = call.line.call) {
    calls.push(`in ${quote(call.macro)}, called at ${call.line.file}:${call.line.number}`);
  }
  const hidden = calls.length - MOST_CALLS_SHOWN;
  if (hidden > 1) calls.splice(MOST_CALLS_SHOWN / 2, hidden, `${hidden} more calls`);
  return calls.length > 0 ? ` (${calls.join('; ')})` : '';
}

const LONGEST_QUOTE = 60;

/** A piece of source, as messages show it. */
export function quote(text: string): string {
  return `\`${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}\``;
}
