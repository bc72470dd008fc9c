// The escapes of strings and character constants.

import type { Cursor } from './cursor.ts';

const NAMED_ESCAPES: Readonly<Record<string, number>> = { b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const PIECES = /\\(\d{1,3})|\\[xX]([\da-fA-F]*)|\\([ -~])|[^\\]+/g;

export function escapedCharacter(letter: string): number {
  return NAMED_ESCAPES[letter] ?? letter.charCodeAt(0);
}

/** The bytes of a string in double quotes, in UTF-8. */
export function readStringBytes(cursor: Cursor): Uint8Array {
  const bytes: number[] = [];
  for (const [plain, octal, hexadecimal, letter] of cursor.expectQuoted().matchAll(PIECES)) {
    if (octal !== undefined) bytes.push([...octal].reduce((value, digit) => value * 8 + Number(digit), 0));
    else if (hexadecimal !== undefined) bytes.push(parseInt(`0${hexadecimal.slice(-2)}`, 16));
    else if (letter !== undefined) bytes.push(escapedCharacter(letter));
    else for (const byte of new TextEncoder().encode(plain)) bytes.push(byte);
  }
  return Uint8Array.from(bytes);
}

export function readString(cursor: Cursor): string {
  return new TextDecoder().decode(readStringBytes(cursor));
}
