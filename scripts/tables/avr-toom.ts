// The constants of Toom-4 modulo 2^16.

import { inverseModPowerOfTwo } from '../../library/reference/modular.ts';
import { constants, generatedFile } from './format.ts';

/** Interpolation's odd divisors. */
export const TOOM_INVERSES: readonly [string, number, string][] = [3, 9, 15].map((divisor) => [
  `INVERSE_OF_${divisor}`,
  Number(inverseModPowerOfTwo(BigInt(divisor), 16)),
  `1/${divisor} mod 2^16`,
]);

export function avrToom(): Record<string, string> {
  return { 'native/avr/toom/constants.inc': generatedFile(';', 'avr-toom.ts', constants(';', TOOM_INVERSES)) };
}
