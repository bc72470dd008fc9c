// The schemes' parameter sets. They stand apart so that listing the catalog loads none of the schemes.

import { LEVELS } from './dilithium.ts';

/** ML-DSA's bits for a packed coefficient of each kind, and the bytes of the challenge's hash. */
const WIDTHS = {
  44: { secretBits: 3, zBits: 18, w1Bits: 6, challengeBytes: 32 },
  65: { secretBits: 4, zBits: 20, w1Bits: 4, challengeBytes: 48 },
  87: { secretBits: 3, zBits: 20, w1Bits: 4, challengeBytes: 64 },
} as const;

/** `meanAttempts` counts every kind of rejection. It was measured over 30,000 signatures, to about ±0.02. */
export const ML_DSA_SETS = {
  44: { ...LEVELS[2], ...WIDTHS[44], pkBytes: 1312, skBytes: 2560, signatureBytes: 2420, meanAttempts: 4.4 },
  65: { ...LEVELS[3], ...WIDTHS[65], pkBytes: 1952, skBytes: 4032, signatureBytes: 3309, meanAttempts: 5.18 },
  87: { ...LEVELS[5], ...WIDTHS[87], pkBytes: 2592, skBytes: 4896, signatureBytes: 4627, meanAttempts: 3.91 },
} as const;

/** The number of polynomials in a vector. */
export const ML_KEM_RANKS = [2, 3, 4] as const;

export interface SaberSet {
  /** The number of polynomials in a vector. */
  readonly l: number;
  /** Random bits for each coefficient of a secret. */
  readonly mu: number;
  /** Bits for each coefficient of the masked message. */
  readonly t: number;
}

export const SABER_SETS = {
  LightSaber: { l: 2, mu: 10, t: 3 },
  Saber: { l: 3, mu: 8, t: 4 },
  FireSaber: { l: 4, mu: 6, t: 6 },
} as const satisfies Record<string, SaberSet>;
