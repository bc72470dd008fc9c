/** Reads an unsigned integer of at most four bytes. The caller has checked the bounds. */
export function readInteger(bytes: Uint8Array, offset: number, byteCount: number): number {
  let value = 0;
  for (let index = 0; index < byteCount; index++) value |= bytes[offset + index]! << (8 * index);
  return value >>> 0;
}

/** Writes the low `byteCount` bytes of an integer, which may be negative. */
export function writeInteger(bytes: Uint8Array, offset: number, byteCount: number, value: number): void {
  for (let index = 0; index < byteCount; index++) bytes[offset + index] = value >> (8 * index);
}
