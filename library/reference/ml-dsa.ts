// ML-DSA (FIPS 204), as @noble/post-quantum computes it.

import { concatBytes } from '@noble/hashes/utils.js';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { N } from './dilithium.ts';
import { ML_DSA_SETS as PARAMETERS } from './parameter-sets.ts';

export { PARAMETERS };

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
