// The formulas of Dilithium's twiddle factors, and the forms in which each kind of multiplication stores one.

import { Q, RING, ZETAS } from '../../library/reference/dilithium.ts';
import {
  barrettScaled,
  centred,
  inverseModPowerOfTwo,
  montgomeryForm,
  power,
} from '../../library/reference/modular.ts';
import { cyclicFactorOf, twistFactorsOf } from './ring-factors.ts';

export const R_MOD_Q = power(2, 32, Q);
export const Q_INVERSE = Number(inverseModPowerOfTwo(BigInt(Q), 32));

export const forwardFactor = (layer: number, block: number): number => ZETAS[2 ** layer + block]!;

export const cyclicFactor = (layer: number, column: number): number => cyclicFactorOf(RING, layer, column);

export const twistFactors = (scale: number): number[] => twistFactorsOf(RING, scale);

export interface Form {
  readonly description: string;
  readonly words: (factor: number) => number[];
}

export const BARRETT: Form = {
  description: "Each factor is two words: w, centred, and w' = round(w * 2^32 / q).",
  words: (factor) => [centred(factor, Q), barrettScaled(factor, Q)],
};

export const MONTGOMERY: Form = {
  description: 'Each factor w is stored as w * 2^32 mod q, centred.',
  words: (factor) => [montgomeryForm(factor, Q)],
};
