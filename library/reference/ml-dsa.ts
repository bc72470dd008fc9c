// ML-DSA (FIPS 204), as @noble/post-quantum computes it.

import { concatBytes } from '@noble/hashes/utils.js';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { unpack } from './bytes.ts';
import { N } from './dilithium.ts';
import { ML_DSA_SETS as PARAMETERS } from './parameter-sets.ts';

export { PARAMETERS };

export type Level = keyof typeof PARAMETERS;

const SCHEMES = { 44: ml_dsa44, 65: ml_dsa65, 87: ml_dsa87 };
/** In a signing key, s1 and s2 follow two seeds and the public key's hash. */
const SECRETS_START = 128;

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
  const { k, l, eta, secretBits } = PARAMETERS[level];
  const packed = sk.subarray(SECRETS_START, SECRETS_START + ((k + l) * N * secretBits) / 8);
  return unpack(packed, secretBits).every((field) => field <= 2 * eta);
}
