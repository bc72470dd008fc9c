// The formulas of Dilithium's twiddle factors, and the forms in which each kind of multiplication stores one.

import { N, Q, ROOT, ZETAS } from '../../library/reference/dilithium.ts';
import {
  barrettScaled,
  centred,
  inverse,
  inverseModPowerOfTwo,
  montgomeryForm,
  multiply,
  power,
} from '../../library/reference/modular.ts';

export const R_MOD_Q = power(2, 32, Q);
export const Q_INVERSE = Number(inverseModPowerOfTwo(BigInt(Q), 32));

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const forwardFactor = (layer: number, block: number): number => ZETAS[2 ** layer + block]!;

const inverseRootPower = (exponent: number): number => power(inverse(ROOT, Q), exponent, Q);

/** A cyclic inverse's layer l uses the powers of a root of unity of order 2^(l+1). */
export const cyclicFactor = (layer: number, column: number): number => inverseRootPower((N >> layer) * column);

/** What turns a cyclic inverse into `scale` times the negacyclic one. The 1/256 undoes its eight doublings. */
export const twistFactors = (scale: number): number[] =>
  upTo(N).map((index) => multiply(inverseRootPower(index), multiply(scale, inverse(N, Q), Q), Q));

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
