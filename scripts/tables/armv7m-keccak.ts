// The round constants of native/armv7m/keccak.

import { hex } from '../../library/hex.ts';
import { interleave, ROUND_CONSTANTS } from '../../library/reference/keccak.ts';
import { comment, generatedFile } from './format.ts';

export function armv7mKeccak(): Record<string, string> {
  const rows = ROUND_CONSTANTS.map(
    (constant) =>
      `    .word ${interleave([constant])
        .map((word) => hex(word, 8))
        .join(', ')}`,
  );
  const title = comment('@', 'What iota adds in each round (FIPS 202, Algorithm 6): the even bits, then the odd bits.');
  return { 'native/armv7m/keccak/round_constants.inc': generatedFile('@', 'armv7m-keccak.ts', [...title, ...rows]) };
}
