// Byte strings as streams of bits, low bit first.

export const bitAt = (bytes: Uint8Array, index: number): number => (bytes[index >> 3]! >> (index & 7)) & 1;

/** The low `width` bits of each coefficient, for a width of up to 24. */
export function pack(coefficients: readonly number[], width: number): Uint8Array {
  const bytes = new Uint8Array((coefficients.length * width) / 8);
  let [waiting, bits, next] = [0, 0, 0];
  for (const coefficient of coefficients) {
    waiting |= (coefficient & ((1 << width) - 1)) << bits;
    for (bits += width; bits >= 8; bits -= 8, waiting >>>= 8) bytes[next++] = waiting;
  }
  return bytes;
}

export function unpack(bytes: Uint8Array, width: number): number[] {
  const coefficients: number[] = [];
  let [waiting, bits] = [0, 0];
  for (const byte of bytes) {
    waiting |= byte << bits;
    for (bits += 8; bits >= width; bits -= width, waiting >>>= width) coefficients.push(waiting & ((1 << width) - 1));
  }
  return coefficients;
}

export const areEqual = (left: Uint8Array, right: Uint8Array): boolean =>
  left.length === right.length && left.every((byte, index) => byte === right[index]);
