import { hex } from '../../hex.ts';
import { endOfQuoted, endOfSpace, endOfWord, isDigit } from './characters.ts';
import { fail, quote, type SourceLine, type Spot } from './line.ts';

/** What code that is copied from a paper or a web page brings with it. */
const LOOKALIKES = [
  [/\p{Zs}/u, 'a space'],
  [/[\p{Pd}−]/u, '`-`'],
  [/[‘’]/, "`'`"],
  [/[“”]/, '`"`'],
  [/[×∗]/, '`*`'],
] as const;

/** Reads a statement from left to right. It always rests on the start of a token, or at the end. */
export class Cursor implements Spot {
  readonly line: SourceLine;
  readonly text: string;
  offset: number;

  constructor(line: SourceLine) {
    this.line = line;
    this.text = line.text;
    this.offset = endOfSpace(line.text, 0);
  }

  get atEnd(): boolean {
    return this.offset >= this.text.length;
  }

  /** The next character, or the empty string at the end. */
  get next(): string {
    return this.offset < this.text.length ? this.text[this.offset]! : '';
  }

  /** The present place, to point an error at later. */
  spot(): Spot {
    return { line: this.line, offset: this.offset };
  }

  /** What `read` gives here, which must depend on the text alone. A line that comes again is not read again. */
  once<Value>(read: (cursor: Cursor) => Value): Value {
    const { offset } = this;
    const readings = this.line.memo?.readings;
    if (!readings) return read(this);
    let reading = readings[offset];
    while (reading && reading.read !== read) reading = reading.other;
    reading ??= readings[offset] = { read, value: read(this), end: this.offset, other: readings[offset] };
    this.offset = reading.end;
    return reading.value as Value;
  }

  skip(length: number): void {
    this.offset = endOfSpace(this.text, this.offset + length);
  }

  take(punctuation: string): boolean {
    if (this.next !== punctuation[0] || !this.text.startsWith(punctuation, this.offset)) return false;
    this.skip(punctuation.length);
    return true;
  }

  /** The name or number that comes next, or the empty string. */
  peekWord(): string {
    return this.text.slice(this.offset, endOfWord(this.text, this.offset));
  }

  takeWord(word: string): boolean {
    return this.peekWord() === word && this.take(word);
  }

  /** What a sticky pattern matches here. */
  takeMatch(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text)?.[0];
    if (match !== undefined) this.skip(match.length);
    return match;
  }

  takeRest(): string {
    const rest = this.text.slice(this.offset).trimEnd();
    this.offset = this.text.length;
    return rest;
  }

  expect(punctuation: string): void {
    if (!this.take(punctuation)) this.expected(quote(punctuation));
  }

  expectName(what = 'a name'): string {
    const name = this.peekWord();
    if (name === '' || isDigit(name.charCodeAt(0))) this.expected(what);
    this.skip(name.length);
    return name;
  }

  /** What stands between two double quotes, with its escapes as they were written. */
  expectQuoted(): string {
    if (this.next !== '"') this.expected('a string in double quotes');
    const quoted = this.text.slice(this.offset, endOfQuoted(this.text, this.offset));
    if (!/^"(?:[^"\\]|\\[^])*"$/.test(quoted)) fail(this, 'this string has no closing `"`');
    this.skip(quoted.length);
    return quoted.slice(1, -1);
  }

  expectEnd(): void {
    if (!this.atEnd) this.expected('the end of the statement');
  }

  /** Calls `readItem` for each of the comma-separated items that fill the rest of the statement. */
  forEachItem(readItem: () => void): void {
    if (this.atEnd) return;
    do readItem();
    while (this.take(','));
    if (!this.atEnd) this.expected('a comma or the end of the statement');
  }

  expected(what: string): never {
    fail(this, `expected ${what}, but ${this.atEnd ? 'the statement ends' : `found ${this.#describeNext()}`}`);
  }

  #describeNext(): string {
    const code = this.text.codePointAt(this.offset)!;
    const word = this.peekWord();
    if (word !== '' || (code > 0x20 && code < 0x7f)) return quote(word || this.next);
    const character = String.fromCodePoint(code);
    const meant = LOOKALIKES.find(([pattern]) => pattern.test(character))?.[1];
    const name = `the character U+${hex(code, 4).slice(2).toUpperCase()}`;
    return meant ? `${name}, which only looks like ${meant}: type it again` : name;
  }
}
