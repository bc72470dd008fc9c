// Byte strings as streams of bits, low bit first.

export const bitAt = (bytes: Uint8Array, index: number): number => (bytes[index >> 3]! >> (index & 7)) & 1;

/** The low `width` bits of each coefficient, low bit first. */
export function pack(coefficients: readonly number[], width: number): Uint8Array {
  const bytes = new Uint8Array((coefficients.length * width) / 8);
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    bytes[bit >> 3]! |= ((coefficients[Math.floor(bit / width)]! >> (bit % width)) & 1) << (bit & 7);
  }
  return bytes;
}

export function unpack(bytes: Uint8Array, width: number): number[] {
  const coefficients = Array<number>((8 * bytes.length) / width).fill(0);
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    coefficients[Math.floor(bit / width)]! |= bitAt(bytes, bit) << (bit % width);
  }
  return coefficients;
}

export const areEqual = (left: Uint8Array, right: Uint8Array): boolean =>
  left.length === right.length && left.every((byte, index) => byte === right[index]);
