// Classes of characters, by code, because these tests run on every character of the source.

export function isSpace(code: number): boolean {
  return code === 0x20 || code === 0x09 || code === 0x0c;
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Letters, digits, `_`, `.` and `$`. Accented and Greek letters count, but not the punctuation of word processors. */
export function isNamePart(code: number): boolean {
  if (code >= 0x61) return code <= 0x7a || (code >= 0xc0 && code < 0x2000 && code !== 0xd7 && code !== 0xf7);
  if (code >= 0x41) return code <= 0x5a || code === 0x5f;
  return isDigit(code) || code === 0x2e || code === 0x24;
}

/** The offset just after the name or number that starts at `start`. */
export function endOfWord(text: string, start: number): number {
  let end = start;
  while (end < text.length && isNamePart(text.charCodeAt(end))) end++;
  return end;
}

export function endOfSpace(text: string, start: number): number {
  let end = start;
  while (end < text.length && isSpace(text.charCodeAt(end))) end++;
  return end;
}

/** The offset just after the string or character constant that opens at `start`. `'a'` may also be written `'a`. */
export function endOfQuoted(text: string, start: number): number {
  let end = start + 1;
  if (text[start] === "'") {
    end += text[end] === '\\' ? 2 : 1;
    return Math.min(text[end] === "'" ? end + 1 : end, text.length);
  }
  while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
  return Math.min(end + 1, text.length);
}
