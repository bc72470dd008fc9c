// The constants of native/armv7m/wide, each as two words.

import { inverseModPowerOfTwo } from '../../library/reference/modular.ts';
import { Q } from '../../library/reference/wide.ts';
import { type Block, constants, generatedFile } from './format.ts';

const words = (name: string, value: bigint, formula: string): Block =>
  constants('@', [
    [`${name}_LOW`, Number(BigInt.asUintN(32, value)), `${formula}: the low word`],
    [`${name}_HIGH`, Number(BigInt.asUintN(32, value >> 32n)), 'and the high word'],
  ]);

export function armv7mWide(): Record<string, string> {
  return {
    'native/armv7m/wide/constants.inc': generatedFile(
      '@',
      'armv7m-wide.ts',
      words('Q', Q, 'the prime q = 2^61 - 2^21 + 1'),
      words('NEG_Q', -Q, '-q mod 2^64'),
      words('NEG_Q_INVERSE', -inverseModPowerOfTwo(Q, 64), '-1/q mod 2^64'),
    ),
  };
}
