import { TwiddleError } from '../../errors.ts';

/** One statement or annotation, without its comments. A line of a file may hold several. */
export interface SourceLine {
  readonly text: string;
  readonly isAnnotation: boolean;
  /** Another statement comes before it on its line, or at least the character that parts them. */
  readonly followsSeparator: boolean;
  readonly file: string;
  readonly number: number;
  /** The column in the file of an offset into `text`, which macro arguments may have moved. */
  readonly columnAt: (offset: number) => number;
  /** The expansion that produced it. */
  readonly call: MacroCall | undefined;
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

export function fail({ line, offset }: Spot, message: string): never {
  const location = { file: line.file, line: line.number, column: line.columnAt(offset) };
  throw new TwiddleError('assembly', message + describeCalls(line), location);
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
