// Arithmetic modulo q, written to be obviously right. Large products go through bigint, so nothing overflows.

/** The representative in [0, q). */
export function mod(value: number | bigint, q: number): number {
  // Below 2^53 a rounded quotient never reaches the next integer, and dividing is far quicker than `%` on large numbers.
  const isSmall = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  const rest = isSmall ? value - Math.trunc(value / q) * q : Number(BigInt(value) % BigInt(q));
  return rest < 0 ? rest + q : rest;
}

/** The representative nearest to zero, which the papers write mod±. */
export function centred(value: number | bigint, q: number): number {
  const positive = mod(value, q);
  return 2 * positive >= q ? positive - q : positive;
}

export function multiply(a: number, b: number, q: number): number {
  return mod(Math.abs(a * b) > Number.MAX_SAFE_INTEGER ? BigInt(a) * BigInt(b) : a * b, q);
}

export function power(base: number, exponent: number, q: number): number {
  if (exponent === 0) return 1;
  const rest = power(multiply(base, base, q), Math.floor(exponent / 2), q);
  return exponent % 2 === 1 ? multiply(rest, base, q) : rest;
}

/** By Fermat's little theorem, so q must be prime. */
export function inverse(value: number, q: number): number {
  return power(value, q - 2, q);
}

/** The inverse of an odd number modulo 2^bits. Each of Newton's steps doubles the number of correct bits. */
export function inverseModPowerOfTwo(odd: bigint, bits: number): bigint {
  let result = 1n;
  for (let correct = 1; correct < bits; correct *= 2) result = BigInt.asUintN(bits, result * (2n - odd * result));
  return result;
}

export function bitReverse(value: number, bits: number): number {
  let reversed = 0;
  for (let bit = 0; bit < bits; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
  return reversed;
}

/** Barrett's companion of a constant b: round(b·2^bits / q), with b centred. */
export function barrettScaled(b: number, q: number, bits = 32): number {
  const shifted = BigInt(centred(b, q)) << BigInt(bits);
  return Number((shifted - BigInt(centred(shifted, q))) / BigInt(q));
}

/** The next 16 bits of the quotient that `barrettScaled` rounds, as a signed correction to it. */
export function barrettTail(b: number, q: number): number {
  return Math.round((montgomeryForm(b, q) * 2 ** 16) / q) | 0;
}

/** b·2^bits mod± q, which cancels the 2^-bits that Montgomery multiplication brings in. */
export function montgomeryForm(b: number, q: number, bits = 32): number {
  return centred(BigInt(b) << BigInt(bits), q);
}

/** Plantard's companion of a constant b, as a signed word: (-b·2^32 mod q) / q mod 2^32. */
export function plantardForm(b: number, q: number): number {
  const scaled = BigInt(mod(-BigInt(b) << 32n, q));
  return Number(BigInt.asIntN(32, scaled * inverseModPowerOfTwo(BigInt(q), 32)));
}

/**
 * b·256^i mod q for each of an operand's three bytes. The positive ones add up to less than q, and so do the negative
 * ones. They are centred, except that the largest changes sides if all have one sign and come near to that.
 */
export function byteMultiples(b: number, q: number): number[] {
  const multiples = [0, 1, 2].map((byte) => centred(multiply(b, 256 ** byte, q), q));
  const [total, sizes] = [multiples.reduce((sum, each) => sum + each), multiples.map(Math.abs)];
  const sign = Math.sign(total);
  if (Math.abs(total) < (3 * q) / 4 || multiples.some((each) => each * sign < 0)) return multiples;
  const largest = sizes.indexOf(Math.max(...sizes));
  return multiples.with(largest, multiples[largest]! - sign * q);
}
