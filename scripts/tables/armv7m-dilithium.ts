// The constants and twiddle tables of native/armv7m/dilithium.

import { Q } from '../../library/reference/dilithium.ts';
import { inverse, montgomeryForm } from '../../library/reference/modular.ts';
import { type Block, constants, generatedFile } from './format.ts';

const FOLDER = 'native/armv7m/dilithium';

/** R·(1/R mod q) = 1 + q·k for an integer k, and that k is -1/q modulo R. */
function negQInverse(): number {
  return Number(BigInt.asIntN(32, ((BigInt(inverse(montgomeryForm(1, Q), Q)) << 32n) - 1n) / BigInt(Q)));
}

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-dilithium.ts', ...blocks);

export function armv7mDilithium(): Record<string, string> {
  return {
    [`${FOLDER}/constants.inc`]: file(
      constants('@', [
        ['Q', Q, '2^23 - 2^13 + 1'],
        ['NEG_Q_INVERSE', negQInverse(), '-1/q mod 2^32'],
      ]),
    ),
  };
}
