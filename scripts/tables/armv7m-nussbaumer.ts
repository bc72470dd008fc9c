// The constants of the Nussbaumer product on the Cortex-M3.

import { nussbaumer } from '../../library/reference/index.ts';
import { comment, constants, generatedFile } from './format.ts';

/** Of each point's Lagrange polynomial, with the sign that toom.inc leaves to it. */
const DENOMINATORS = { FACTOR_1: 6, FACTOR_MINUS_1: 18, FACTOR_2: -72, FACTOR_MINUS_2: -120, FACTOR_HALF: 90 };

export function armv7mNussbaumer(): Record<string, string> {
  const factors = Object.entries(DENOMINATORS).map(([name, denominator]): [string, number, string] => [
    name,
    nussbaumer.eightOver(denominator),
    `${8 * Math.sign(denominator)}/${Math.abs(denominator)} mod 2^32`,
  ]);
  return {
    'native/armv7m/nussbaumer/constants.inc': generatedFile(
      '@',
      'armv7m-nussbaumer.ts',
      comment('@', "Toom-4's divisions, scaled by 8."),
      constants('@', factors),
    ),
  };
}
