// Little-endian integers, LEB128 numbers and terminated strings, written to and read from bytes.

import { TwiddleError } from '../errors.ts';
import { readInteger, writeInteger } from '../elf/little-endian.ts';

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
    this.length = offset + ENCODER.encodeInto(text, this.#buffer.subarray(offset)).written + 1;
  }
}

/** Of UTF-8, for one unit of a JavaScript string. */
const MOST_BYTES_PER_UNIT = 3;
const ENCODER = new TextEncoder();
const DECODER = new TextDecoder();

/** Reads what a `ByteWriter` wrote into a section of an ELF file, which may since have been damaged. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #sectionName: string;
  #offset = 0;

  constructor(bytes: Uint8Array, sectionName: string) {
    this.#bytes = bytes;
    this.#sectionName = sectionName;
  }

  get atEnd(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  integer(byteCount: number): number {
    if (this.#offset + byteCount > this.#bytes.length) this.fail('it ends too early');
    this.#offset += byteCount;
    return readInteger(this.#bytes, this.#offset - byteCount, byteCount);
  }

  leb128(): number {
    let value = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const byte = this.integer(1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    this.fail('a number is too long');
  }

  string(): string {
    const [start, end] = [this.#offset, this.#bytes.indexOf(0, this.#offset)];
    if (end < 0) this.fail('it ends too early');
    this.#offset = end + 1;
    return start === end ? '' : DECODER.decode(this.#bytes.subarray(start, end));
  }

  expectVersion(version: number): void {
    const found = this.integer(1);
    if (found !== version) this.fail(`its format is version ${found}, and only ${version} is known`);
  }

  fail(reason: string): never {
    throw new TwiddleError('elf', `cannot read the section ${this.#sectionName}: ${reason}`);
  }
}
