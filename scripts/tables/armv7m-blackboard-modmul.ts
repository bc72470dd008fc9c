// The constants of the multiplications in native/armv7m/blackboard.

import { inverseModPowerOfTwo } from '../../library/reference/modular.ts';
import { constants, generatedFile } from './format.ts';

const Q = 17;
const BITS = 5;

export function armv7mBlackboardModmul(): Record<string, string> {
  const block = constants('@', [
    ['Q', Q, '2^4 + 1'],
    ['BITS', BITS, 'of a word on the blackboard'],
    ['R', 2 ** BITS, '2^BITS'],
    ['NEG_Q_INVERSE', 2 ** BITS - Number(inverseModPowerOfTwo(BigInt(Q), BITS)), '-1/q mod R'],
  ]);
  return { 'native/armv7m/blackboard/modmul_constants.inc': generatedFile('@', 'armv7m-blackboard-modmul.ts', block) };
}
