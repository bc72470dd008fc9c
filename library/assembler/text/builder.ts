import { findSpan, type Span } from '../../elf/index.ts';
import { LIMITS, refuseLongLine } from '../limits.ts';
import { asWritten, plainLine, type SourceLine, type Spot } from './line.ts';

interface Piece extends Span {
  readonly source: Spot;
}

/** Puts a line together from pieces of others, and remembers where each was written. */
export class LineBuilder {
  text = '';
  /** Each reaches to the start of the next. */
  readonly #pieces: Piece[] = [];

  add(text: string, source: Spot): void {
    const start = this.text.length;
    const last = this.#pieces.at(-1);
    const goesOn = last?.source.line === source.line && source.offset - last.source.offset === start - last.start;
    if (!goesOn) this.#pieces.push({ start, end: Infinity, source });
    this.text += text;
    if (this.text.length > LIMITS.lineCharacters) refuseLongLine(source);
  }

  addSlice(line: SourceLine, start: number, end?: number): void {
    this.add(line.text.slice(start, end), { line, offset: start });
  }

  /** There must be at least one piece. Space at the end is dropped. */
  finish(isAnnotation = false, followsSeparator = false): SourceLine {
    const pieces = this.#pieces;
    const { source } = pieces[0]!;
    const { line, offset } = asWritten(source);
    const isAsWritten = pieces.length === 1 && line === source.line;
    return {
      text: this.text.trimEnd(),
      isAnnotation,
      followsSeparator,
      file: line.file,
      number: line.number,
      column: line.column + offset,
      sourceAt: isAsWritten ? undefined : (wanted) => sourceIn(findSpan(pieces, wanted)!, wanted),
      call: undefined,
      memo: undefined,
    };
  }
}

/** What a builder would make of one slice, which is all that most lines need. */
export function sliceOf(line: SourceLine, start: number, end: number): SourceLine {
  if (!line.sourceAt)
    return plainLine(line.text.slice(start, end).trimEnd(), line.file, line.number, line.column + start);
  if (start === 0 && end === line.text.length) return line;
  const builder = new LineBuilder();
  builder.addSlice(line, start, end);
  return builder.finish();
}

function sourceIn({ start, source }: Piece, offset: number): Spot {
  return { line: source.line, offset: source.offset + offset - start };
}
