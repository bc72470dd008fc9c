// The constants and twiddle tables of native/armv7m/fnt. A table lists its factors in the order of use.

import { centred, inverse, inverseModPowerOfTwo } from '../../library/reference/modular.ts';
import { RING_257, zetas } from '../../library/reference/ntt.ts';
import { upTo } from './dilithium-factors.ts';
import { type Block, comment, constants, data, generatedFile } from './format.ts';

const { q, layers } = RING_257;
const ZETAS = zetas(RING_257);

const factor = (layer: number, block: number): number => ZETAS[2 ** layer + block]!;
const halves = (layer: number, block: number): number[] => [0, 1].map((half) => factor(layer + 1, 2 * block + half));

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-fnt.ts', ...blocks);

function table(title: string, factors: readonly number[]): Block {
  const words = factors.map((each) => centred(each, q));
  return [...comment('@', title), ...data('.word', words, Array<number>(12).fill(4))];
}

function forwardPass(layer: number): Block {
  const factors = upTo(2 ** layer).flatMap((block) => [factor(layer, block), ...halves(layer, block)]);
  return table(`Layers ${layer} and ${layer + 1}: a block's factor, then those of its halves`, factors);
}

/** Inverse layers l and l + 1 undo forward layers 6 - l and 5 - l. */
function inversePass(layer: number): Block {
  const undone = layers - 2 - layer;
  const factors = upTo(2 ** undone).flatMap((block) => [...halves(undone, block), factor(undone, block)]);
  return table(
    `Layers ${layer} and ${layer + 1}: the inverse factors of a block's halves, then its own`,
    factors.map((each) => inverse(each, q)),
  );
}

export function armv7mFnt(): Record<string, string> {
  const files = {
    'constants.inc': file(
      constants('@', [
        ['Q', q, '2^8 + 1'],
        ['NEG_Q_INVERSE', Number(BigInt.asIntN(32, -inverseModPowerOfTwo(BigInt(q), 32))), '-1/q mod 2^32'],
      ]),
    ),
    'tables/ntt.inc': file(forwardPass(3), forwardPass(5)),
    'tables/basemul.inc': file(
      table("The last layer's factors. Each splits a block into residues modulo x^2 - w and x^2 + w.", ZETAS.slice(64)),
    ),
    'tables/intt.inc': file(inversePass(0), inversePass(2)),
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`native/armv7m/fnt/${name}`, text]));
}
