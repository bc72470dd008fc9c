// The constants and twiddle tables of native/armv7m/fnt. A table lists its factors in the order of use.

import { centred, inverse, inverseModPowerOfTwo, plantardForm } from '../../library/reference/modular.ts';
import { RING_257, zetas } from '../../library/reference/ntt.ts';
import { type Block, comment, constants, data, generatedFile, inFolder } from './format.ts';
import { upTo } from './lists.ts';
import { joinFactorsOf, splitFactorsOf, twistFactorsOf } from './ring-factors.ts';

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
  const factors = upTo(2 ** layer).flatMap((block) => splitFactorsOf(RING_257, layer, 2, block));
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

const PLANTARD_FORM = '(-w * 2^32 mod q) / q mod 2^32';
const prepared = (each: number): number => plantardForm(each, q);

/** The Cortex-M4's inverse is a cyclic transform and then a twist. Its layers 0 to 2 need no table. */
function cyclicInversePasses(): Block[] {
  const joins = (layer: number, column: number): number[] => joinFactorsOf(RING_257, layer, 2, column);
  const twists = twistFactorsOf(RING_257, 1);
  const lastPass = upTo(32).flatMap((column) => [
    ...joins(5, column).map((each) => centred(each, q)),
    ...upTo(4).map((index) => prepared(twists[column + 32 * index]!)),
  ]);
  return [
    table(
      'Layers 3 and 4: three factors for each column',
      upTo(8).flatMap((column) => joins(3, column)),
    ),
    [
      ...comment('@', `Layers 5 and 6: the same, then the four factors w of the twist, each as ${PLANTARD_FORM}`),
      ...data('.word', lastPass, [4, 4, 4, 11, 11, 11, 11]),
    ],
  ];
}

export function armv7mFnt(): Record<string, string> {
  const files = {
    'constants.inc': file(
      constants('@', [
        ['Q', q, '2^8 + 1'],
        ['NEG_Q_INVERSE', Number(BigInt.asIntN(32, -inverseModPowerOfTwo(BigInt(q), 32))), '-1/q mod 2^32'],
        ['ALPHA', 15 - Math.ceil(Math.log2(q)), 'the largest with q < 2^(15 - ALPHA), for Plantard multiplication'],
      ]),
    ),
    'tables/ntt.inc': file(forwardPass(3), forwardPass(5)),
    'tables/basemul.inc': file(
      table("The last layer's factors. Each splits a block into residues modulo x^2 - w and x^2 + w.", ZETAS.slice(64)),
    ),
    'tables/intt.inc': file(inversePass(0), inversePass(2)),
    'tables/m4_basemul.inc': file([
      ...comment('@', `The last layer's factors w, each as ${PLANTARD_FORM}`),
      ...data('.word', ZETAS.slice(64).map(prepared), Array<number>(8).fill(11)),
    ]),
    'tables/m4_intt.inc': file(...cyclicInversePasses()),
  };
  return inFolder('native/armv7m/fnt', files);
}
