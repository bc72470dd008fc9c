// ML-DSA (FIPS 204), as @noble/post-quantum computes it.

import { concatBytes } from '@noble/hashes/utils.js';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { LEVELS, N } from './dilithium.ts';

/** The bits of a packed coefficient of each kind, and the bytes of the challenge's hash. */
const WIDTHS = {
  44: { secretBits: 3, zBits: 18, w1Bits: 6, challengeBytes: 32 },
  65: { secretBits: 4, zBits: 20, w1Bits: 4, challengeBytes: 48 },
  87: { secretBits: 3, zBits: 20, w1Bits: 4, challengeBytes: 64 },
} as const;

/** `meanAttempts` counts every kind of rejection. It was measured over 30,000 signatures, to about ±0.02. */
export const PARAMETERS = {
  44: { ...LEVELS[2], ...WIDTHS[44], pkBytes: 1312, skBytes: 2560, signatureBytes: 2420, meanAttempts: 4.4 },
  65: { ...LEVELS[3], ...WIDTHS[65], pkBytes: 1952, skBytes: 4032, signatureBytes: 3309, meanAttempts: 5.18 },
  87: { ...LEVELS[5], ...WIDTHS[87], pkBytes: 2592, skBytes: 4896, signatureBytes: 4627, meanAttempts: 3.91 },
} as const;

export type Level = keyof typeof PARAMETERS;

const SCHEMES = { 44: ml_dsa44, 65: ml_dsa65, 87: ml_dsa87 };

/** If `internal` is 1, `message` is the M′ of the standard's internal functions, and there is no context. */
export interface Message {
  readonly message: Uint8Array;
  readonly context: Uint8Array;
  readonly internal: number;
}

export function keygen(level: Level, seed: Uint8Array): { pk: Uint8Array; sk: Uint8Array } {
  const { publicKey, secretKey } = SCHEMES[level].keygen(seed);
  return { pk: publicKey, sk: secretKey };
}

/** FIPS 204 Algorithm 2, line 10. */
const formatted = ({ message, context, internal }: Message): Uint8Array =>
  internal ? message : concatBytes(Uint8Array.of(0, context.length), context, message);

export function sign(level: Level, sk: Uint8Array, message: Message, rnd: Uint8Array): Uint8Array {
  return SCHEMES[level].internal.sign(formatted(message), sk, { extraEntropy: rnd });
}

export function verify(level: Level, pk: Uint8Array, message: Message, signature: Uint8Array): boolean {
  const { pkBytes, signatureBytes } = PARAMETERS[level];
  if (pk.length !== pkBytes || signature.length !== signatureBytes) return false;
  return SCHEMES[level].internal.verify(signature, formatted(message), pk);
}

/** Whether each coefficient of s1 and s2 is within eta. Its field has room for more, which no real key holds. */
export function hasSmallSecrets(level: Level, sk: Uint8Array): boolean {
  const { k, l, eta, secretBits: width } = PARAMETERS[level];
  const FIRST_BYTE = 128;
  for (let bit = 8 * FIRST_BYTE; bit < 8 * FIRST_BYTE + (k + l) * N * width; bit += width) {
    const window = sk[bit >> 3]! | (sk[(bit >> 3) + 1]! << 8);
    if ((window >> (bit & 7)) % 2 ** width > 2 * eta) return false;
  }
  return true;
}
