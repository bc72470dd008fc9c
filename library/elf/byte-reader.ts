// Little-endian integers, LEB128 numbers and terminated strings, read from bytes.

import { TwiddleError } from '../errors.ts';
import { readInteger } from './little-endian.ts';

const DECODER = new TextDecoder();

/** Reads a section of an ELF file from front to back. It may have been damaged. */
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

  get bytesLeft(): number {
    return this.#bytes.length - this.#offset;
  }

  integer(byteCount: number): number {
    return readInteger(this.#bytes, this.#advance(byteCount), byteCount);
  }

  /** Its low 32 bits. */
  leb128(): number {
    return this.#leb128(false) >>> 0;
  }

  signedLeb128(): number {
    return this.#leb128(true);
  }

  /** Passes over the next bytes, and returns a reader of them alone. */
  take(byteCount: number): ByteReader {
    const start = this.#advance(byteCount);
    return new ByteReader(this.#bytes.subarray(start, this.#offset), this.#sectionName);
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

  /** Returns the offset from before. */
  #advance(byteCount: number): number {
    if (byteCount < 0 || this.#offset + byteCount > this.#bytes.length) this.fail('it ends too early');
    this.#offset += byteCount;
    return this.#offset - byteCount;
  }

  #leb128(isSigned: boolean): number {
    let value = 0;
    for (let shift = 0; shift < 64; shift += 7) {
      const byte = this.integer(1);
      if (shift < 32) value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return isSigned && byte & 0x40 && shift + 7 < 32 ? value | (-1 << (shift + 7)) : value;
    }
    this.fail('a number is too long');
  }
}
