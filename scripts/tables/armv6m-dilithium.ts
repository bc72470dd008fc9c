// The constants and twiddle tables of native/armv6m/dilithium. One `ldm` fetches all three words of a factor.

import { Q, ZETAS } from '../../library/reference/dilithium.ts';
import { barrettScaled, centred, montgomeryForm } from '../../library/reference/modular.ts';
import { Q_INVERSE } from './dilithium-factors.ts';
import { type Block, comment, constants, data, generatedFile } from './format.ts';
import { upTo } from './lists.ts';

const file = (...blocks: Block[]): string => generatedFile('@', 'armv6m-dilithium.ts', ...blocks);

const halves = (word: number): number[] => [word & 0xffff, word >> 16];

function table(description: string, words: (factor: number) => number[]): string {
  const layers = upTo(8).map((layer) => [
    ...comment('@', `Layer ${layer}`),
    ...data('.word', ZETAS.slice(2 ** layer, 2 ** (layer + 1)).flatMap(words), [11, 5, 6, 11, 5, 6, 11, 5, 6]),
  ]);
  return file(comment('@', description), ...layers);
}

export function armv6mDilithium(): Record<string, string> {
  return {
    'native/armv6m/dilithium/constants.inc': file(constants('@', [['Q', Q, '2^23 - 2^13 + 1']])),
    'native/armv6m/dilithium/ntt_barrett_twiddles.inc': table(
      "Each factor is w, centred, and then the low and high halves of w' = round(w * 2^32 / q).",
      (factor) => [centred(factor, Q), ...halves(barrettScaled(factor, Q))],
    ),
    'native/armv6m/dilithium/ntt_montgomery_twiddles.inc': table(
      'With m = w * 2^32 mod q, centred, each factor is m/q mod 2^32 and then the low and high halves of m.',
      (factor) => [Math.imul(montgomeryForm(factor, Q), Q_INVERSE), ...halves(montgomeryForm(factor, Q))],
    ),
  };
}
