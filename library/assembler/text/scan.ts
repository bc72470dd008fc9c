// Cuts lines into statements and annotations, and drops their comments.

import type { Budget } from '../limits.ts';
import { LineBuilder, sliceOf } from './builder.ts';
import { endOfQuoted, endOfSpace } from './characters.ts';
import { fail, quote, startOf, type SourceLine, type Spot } from './line.ts';

/** The characters whose meaning depends on the instruction set. */
export interface Punctuation {
  /** Starts a comment, or with a colon after it, an annotation. */
  readonly comment: string;
  /** Parts two statements on one line. */
  readonly separator: string;
  /** Besides those of names, the characters at which a space parts two macro arguments. */
  readonly wordCharacters: string;
}

const MAY_MATTER = /["'/\\@;$]/g;
const NAMES = 'include|define|undef|if|ifdef|ifndef|elif|else|endif|error|pragma';
const DIRECTIVE = new RegExp(`^#(${NAMES})\\b`);
const UPPER_CASE_DIRECTIVE = new RegExp(`^#(?:${NAMES.toUpperCase()})\\b`);
/** With a space after the `#` it may as well be prose, so it must also go on as a directive does. */
const SPACED_DIRECTIVE =
  /^#\s+(include(?=\s*["<])|define(?=\s+(?:[A-Z_\d]+\b|\w+\(|\w+\s+\S+\s*$))|(?:undef|ifn?def)(?=\s+\w+\s*$)|if(?=\s+!?defined\b)|endif\b)/;

/**
 * To GNU's assembler a directive of the preprocessor is a comment, which is never what its author meant. For lines that
 * the preprocessor has not read, `whyUnprocessed` says why.
 */
export function scanLines(
  lines: readonly SourceLine[],
  punctuation: Punctuation,
  budget: Budget,
  whyUnprocessed?: string,
): SourceLine[] {
  const scanner = new Scanner(punctuation, budget, whyUnprocessed);
  for (const line of lines) scanner.scanLine(line);
  return scanner.finish();
}

/** A macro argument in quotes may bring in more than one statement. */
export function splitStatements(line: SourceLine, separator: string): SourceLine[] {
  const { text } = line;
  const starts = [0];
  for (let offset = 0; offset < text.length;) {
    if (text[offset] === separator) starts.push(offset + 1);
    offset = text[offset] === '"' || text[offset] === "'" ? endOfQuoted(text, offset) : offset + 1;
  }
  return starts.map((start, index) => ({
    ...line,
    text: text.slice(start, (starts[index + 1] ?? text.length + 1) - 1),
    sourceAt: (offset) => ({ line, offset: start + offset }),
    memo: undefined,
  }));
}

class Scanner {
  readonly #punctuation: Punctuation;
  readonly #budget: Budget;
  readonly #whyUnprocessed: string | undefined;
  readonly #lines: SourceLine[] = [];
  #followsSeparator = false;
  /** The statement so far. A block comment or a final backslash lets it run over several lines. */
  #statement: LineBuilder | undefined;
  #openComment: Spot | undefined;

  constructor(punctuation: Punctuation, budget: Budget, whyUnprocessed: string | undefined) {
    this.#punctuation = punctuation;
    this.#budget = budget;
    this.#whyUnprocessed = whyUnprocessed;
  }

  scanLine(line: SourceLine): void {
    const { text } = line;
    let offset = endOfSpace(text, 0);
    if (this.#statement || this.#openComment) offset = 0;
    else if (text[offset] === '#') return this.#skipHashComment(line, offset);
    while (offset < text.length) {
      offset = this.#openComment ? this.#skipBlockComment(line, offset) : this.#scanCode(line, offset);
    }
    if (offset === Infinity || this.#openComment) return;
    this.#endStatement();
    this.#followsSeparator = false;
  }

  finish(): SourceLine[] {
    if (this.#openComment) refuseOpenComment(this.#openComment);
    this.#endStatement();
    return this.#lines;
  }

  /** Reads code, and what ends it. Returns where to go on, or Infinity on the next line. */
  #scanCode(line: SourceLine, start: number): number {
    const { text } = line;
    const offset = this.#endOfCode(text, start);
    const first = this.#statement ? start : endOfSpace(text, start);
    const isWhole =
      !this.#statement && !this.#followsSeparator && text[offset] !== '\\' && !text.startsWith('/*', offset);
    if (first < offset && isWhole) this.#add(sliceOf(line, first, offset));
    else if (first < offset) (this.#statement ??= new LineBuilder()).addSlice(line, first, offset);
    if (offset === text.length) return offset;
    if (text[offset] === '\\') return Infinity;
    if (text[offset] === this.#punctuation.separator) {
      this.#endStatement();
      this.#followsSeparator = true;
      return offset + 1;
    }
    if (text.startsWith('/*', offset)) {
      this.#openComment = { line, offset };
      this.#statement?.add(' ', this.#openComment);
      return offset + 2;
    }
    if (text[offset] !== '/' && text[offset + 1] === ':') this.#addAnnotation(line, offset + 2);
    return text.length;
  }

  /** The offset of the next comment, separator or final backslash. */
  #endOfCode(text: string, start: number): number {
    const { comment, separator } = this.#punctuation;
    MAY_MATTER.lastIndex = start;
    while (MAY_MATTER.test(text)) {
      const offset = MAY_MATTER.lastIndex - 1;
      const character = text[offset];
      const following = text.charAt(offset + 1);
      if (character === comment || character === separator) return offset;
      if (character === '/' && (following === '/' || following === '*')) return offset;
      if (character === '\\' && endOfSpace(text, offset + 1) === text.length) return offset;
      if (character === '\\' && following === '@') MAY_MATTER.lastIndex++;
      if (character === '"' || character === "'") MAY_MATTER.lastIndex = endOfQuoted(text, offset);
    }
    return text.length;
  }

  #skipBlockComment({ text }: SourceLine, start: number): number {
    const close = text.indexOf('*/', start);
    if (close < 0) return text.length;
    this.#openComment = undefined;
    return close + 2;
  }

  #skipHashComment(line: SourceLine, offset: number): void {
    const comment = line.text.slice(offset);
    const shouted = UPPER_CASE_DIRECTIVE.exec(comment)?.[0];
    if (shouted)
      fail({ line, offset }, `GCC takes ${quote(shouted)} for a comment: write ${quote(shouted.toLowerCase())}`);
    if (this.#whyUnprocessed === undefined) return;
    const name = (DIRECTIVE.exec(comment) ?? SPACED_DIRECTIVE.exec(comment))?.[1];
    if (name) fail({ line, offset }, `${quote(`#${name}`)} needs the C preprocessor: ${this.#whyUnprocessed}`);
  }

  #endStatement(): void {
    if (!this.#statement) return;
    this.#add(this.#statement.finish(false, this.#followsSeparator));
    this.#statement = undefined;
  }

  /** It runs to the end of the line, or to an ordinary comment. */
  #addAnnotation(line: SourceLine, start: number): void {
    this.#endStatement();
    const { text } = line;
    let end = start;
    while (end < text.length && text[end] !== this.#punctuation.comment) {
      end = text[end] === '"' ? endOfQuoted(text, end) : end + (text[end] === '\\' ? 2 : 1);
    }
    const annotation = new LineBuilder();
    annotation.addSlice(line, start, end);
    this.#add(annotation.finish(true));
  }

  #add(line: SourceLine): void {
    this.#budget.statements.spend(1, startOf(line));
    this.#lines.push(line);
  }
}

export function refuseOpenComment(opening: Spot): never {
  fail(opening, 'this comment has no closing `*/`');
}
