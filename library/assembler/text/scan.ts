// Cuts a file into statements and annotations, and drops its comments. Everything later reads `SourceLine`s, so a
// stage that rewrites the source belongs between this one and the macros.

import { grouped, LIMITS, type Budget } from '../limits.ts';
import { endOfQuoted, endOfSpace } from './characters.ts';
import { fail, quote, startOf, type SourceLine } from './line.ts';

/** The characters whose meaning depends on the instruction set. */
export interface Punctuation {
  /** Starts a comment, or with a colon after it, an annotation. */
  readonly comment: string;
  /** Parts two statements on one line. */
  readonly separator: string;
  /** Besides those of names, the characters at which a space parts two macro arguments. */
  readonly wordCharacters: string;
}

const LINE_END = /\r\n?|\n/;
const MAY_MATTER = /["'/\\@;$]/g;
const PREPROCESSOR_DIRECTIVE = /^#(\s*)(include|define|undef|if|ifdef|ifndef|elif|else|endif|error|pragma)\b/;

export function scanFile(file: string, text: string, punctuation: Punctuation, budget: Budget): SourceLine[] {
  const scanner = new Scanner(file, punctuation, budget);
  if (text.length > LIMITS.fileCharacters) {
    scanner.refuse(`the file exceeds the limit of ${grouped(LIMITS.fileCharacters)} characters`);
  }
  const byteOrderMark = text.startsWith('\ufeff') ? 1 : 0;
  for (const line of text.slice(byteOrderMark).split(LINE_END)) scanner.scanLine(line);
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
    columnAt: (offset) => line.columnAt(start + offset),
  }));
}

class Scanner {
  readonly #file: string;
  readonly #punctuation: Punctuation;
  readonly #budget: Budget;
  readonly #lines: SourceLine[] = [];
  #lineNumber = 0;
  #separatorLine = 0;
  /** The statement so far. A block comment or a final backslash lets it run over several lines. */
  #statement: { text: string; readonly number: number; readonly start: number } | undefined;
  #openComment: SourceLine | undefined;

  constructor(file: string, punctuation: Punctuation, budget: Budget) {
    this.#file = file;
    this.#punctuation = punctuation;
    this.#budget = budget;
  }

  scanLine(text: string): void {
    this.#lineNumber++;
    if (text.length > LIMITS.lineCharacters) this.#refuseLongLine();
    let offset = endOfSpace(text, 0);
    if (text[offset] === '#' && !this.#statement && !this.#openComment) return this.#skipHashComment(text, offset);
    offset = 0;
    while (offset < text.length) {
      offset = this.#openComment ? this.#skipBlockComment(text, offset) : this.#scanCode(text, offset);
    }
    const isContinued = offset === Infinity || this.#openComment;
    if (!isContinued) this.#endStatement();
  }

  finish(): SourceLine[] {
    if (this.#openComment) fail(startOf(this.#openComment), 'this comment has no closing `*/`');
    this.#endStatement();
    return this.#lines;
  }

  refuse(message: string, offset = 0): never {
    fail(startOf(this.#line('', Math.max(this.#lineNumber, 1), offset)), message);
  }

  /** Reads up to and over the next character that matters. Returns where to go on, or Infinity on the next line. */
  #scanCode(text: string, start: number): number {
    MAY_MATTER.lastIndex = start;
    const offset = MAY_MATTER.test(text) ? MAY_MATTER.lastIndex - 1 : text.length;
    this.#append(text, start, offset);
    const [character, following] = [text.charAt(offset), text.charAt(offset + 1)];
    if (character === '' || (character === '/' && following === '/')) return text.length;
    if (character === this.#punctuation.comment) {
      if (following === ':') this.#addAnnotation(text, offset + 2);
      return text.length;
    }
    if (character === this.#punctuation.separator) {
      this.#endStatement();
      this.#separatorLine = this.#lineNumber;
      return offset + 1;
    }
    if (character === '/' && following === '*') {
      this.#openComment = this.#line('', this.#lineNumber, offset);
      if (this.#statement) this.#statement.text += '  ';
      return offset + 2;
    }
    if (character === '\\' && endOfSpace(text, offset + 1) === text.length) return Infinity;
    if (character === '"' || character === "'") return this.#append(text, offset, endOfQuoted(text, offset));
    return this.#append(text, offset, offset + (character === '\\' && following === '@' ? 2 : 1));
  }

  /** Spaces take the comment's place, so that what follows keeps its column. */
  #skipBlockComment(text: string, start: number): number {
    const close = text.indexOf('*/', start);
    if (close < 0) return text.length;
    this.#openComment = undefined;
    if (this.#statement) this.#statement.text += ' '.repeat(close + 2 - start);
    return close + 2;
  }

  /** `# if …` is as likely to be prose, except in the files that the preprocessor would read. */
  #skipHashComment(text: string, offset: number): void {
    const [, space, name] = PREPROCESSOR_DIRECTIVE.exec(text.slice(offset)) ?? [];
    if (name === undefined || (space !== '' && !this.#file.endsWith('.S'))) return;
    const advice = 'use `.include`, `.equ`, `.macro` and `.if`, or run the file through `gcc -E` first';
    this.refuse(`${quote(`#${name}`)} needs the C preprocessor, which is not supported: ${advice}`, offset);
  }

  #append(text: string, from: number, end: number): number {
    const start = this.#statement ? from : endOfSpace(text, from);
    if (start >= end) return end;
    this.#statement ??= { text: '', number: this.#lineNumber, start };
    this.#statement.text += text.slice(start, end);
    if (this.#statement.text.length > LIMITS.lineCharacters) this.#refuseLongLine();
    return end;
  }

  #endStatement(): void {
    if (!this.#statement) return;
    const { text, number, start } = this.#statement;
    this.#statement = undefined;
    this.#add(this.#line(text.trimEnd(), number, start));
  }

  /** It runs to the end of the line, or to an ordinary comment. */
  #addAnnotation(text: string, start: number): void {
    this.#endStatement();
    let end = start;
    while (end < text.length && text[end] !== this.#punctuation.comment) {
      end = text[end] === '"' ? endOfQuoted(text, end) : end + (text[end] === '\\' ? 2 : 1);
    }
    this.#add(this.#line(text.slice(start, end).trimEnd(), this.#lineNumber, start, true));
  }

  #add(line: SourceLine): void {
    this.#budget.spend('statements', 1, startOf(line));
    this.#lines.push(line);
  }

  #line(text: string, number: number, start: number, isAnnotation = false): SourceLine {
    const followsSeparator = this.#separatorLine === number;
    return {
      text,
      isAnnotation,
      followsSeparator,
      file: this.#file,
      number,
      columnAt: (offset) => start + offset + 1,
      call: undefined,
    };
  }

  #refuseLongLine(): never {
    this.refuse(`the line exceeds the limit of ${grouped(LIMITS.lineCharacters)} characters`);
  }
}
