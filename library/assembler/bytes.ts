// Little-endian integers, LEB128 numbers and terminated strings, written to bytes.

import { writeInteger } from '../elf/little-endian.ts';

export class ByteWriter {
  #buffer = new Uint8Array(256);
  length = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  /** Adds zeros, and returns the offset of the first. */
  reserve(byteCount: number): number {
    const offset = this.length;
    this.length += byteCount;
    if (this.length > this.#buffer.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    return offset;
  }

  integer(value: number, byteCount: number): void {
    const offset = this.reserve(byteCount);
    writeInteger(this.#buffer, offset, byteCount, value);
  }

  append(bytes: ArrayLike<number>): void {
    const offset = this.reserve(bytes.length);
    this.#buffer.set(bytes, offset);
  }

  /** Seven bits a byte, lowest first, for a number below 2^32. */
  leb128(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.integer(rest | 0x80, 1);
    this.integer(rest, 1);
  }

  /** In UTF-8, with a zero byte after it. */
  string(text: string): void {
    const offset = this.reserve(MOST_BYTES_PER_UNIT * text.length + 1);
    const buffer = this.#buffer;
    // Calling the encoder takes longer than copying a line of ASCII.
    let count = 0;
    for (; count < text.length && text.charCodeAt(count) < 0x80; count++)
      buffer[offset + count] = text.charCodeAt(count);
    if (count < text.length) count = ENCODER.encodeInto(text, buffer.subarray(offset)).written;
    this.length = offset + count + 1;
  }
}

/** Of UTF-8, for one unit of a JavaScript string. */
const MOST_BYTES_PER_UNIT = 3;
const ENCODER = new TextEncoder();
