// The constants and twiddle tables of native/armv7m/dilithium. A table lists its factors in the order of use.

import { N, Q, RING, ROOT } from '../../library/reference/dilithium.ts';
import { inverse, montgomeryForm, multiply } from '../../library/reference/modular.ts';
import {
  BARRETT,
  cyclicFactor,
  forwardFactor,
  MONTGOMERY,
  Q_INVERSE,
  R_MOD_Q,
  twistFactors,
  type Form,
} from './dilithium-factors.ts';
import { type Block, comment, constants, data, generatedFile, inFolder } from './format.ts';
import { upTo } from './lists.ts';
import { joinFactorsOf, splitFactorsOf } from './ring-factors.ts';

/** The plain factors that one pass over the array reads. */
interface Pass {
  readonly title: string;
  readonly factors: readonly number[];
}

/** What an inverse transform multiplies by: 1/256 for its eight doublings, and Montgomery's R. */
const SCALE = multiply(R_MOD_Q, inverse(N, Q), Q);

/** Layer l of a Gentleman-Sande inverse undoes forward layer 7 - l. The last one also scales. */
const undoingFactor = (layer: number, block: number): number =>
  multiply(inverse(forwardFactor(7 - layer, block), Q), layer === 7 ? SCALE : 1, Q);

const oneLayerPasses = (factors: (layer: number) => number[]): Pass[] =>
  upTo(8).map((layer) => ({ title: `Layer ${layer}`, factors: factors(layer) }));

const twoLayerPasses = (factors: (layer: number) => number[]): Pass[] =>
  [0, 2, 4, 6].map((layer) => ({ title: `Layers ${layer} and ${layer + 1}`, factors: factors(layer) }));

const FORWARD = oneLayerPasses((layer) => upTo(2 ** layer).map((block) => forwardFactor(layer, block)));

const FORWARD_MERGED = twoLayerPasses((layer) =>
  upTo(2 ** layer).flatMap((block) => splitFactorsOf(RING, layer, 2, block)),
);

const UNDOING = oneLayerPasses((layer) => upTo(128 >> layer).map((block) => undoingFactor(layer, block)));

const UNDOING_MERGED = twoLayerPasses((layer) =>
  upTo(64 >> layer).flatMap((block) => [
    undoingFactor(layer, 2 * block),
    undoingFactor(layer, 2 * block + 1),
    undoingFactor(layer + 1, block),
  ]),
);

const cyclicColumns = (layer: number, first: number): Pass => ({
  title: `Layer ${layer}, from column ${first}`,
  factors: upTo(2 ** layer - first).map((offset) => cyclicFactor(layer, first + offset)),
});

const CYCLIC: readonly Pass[] = [
  { title: 'Layers 1 and 2: a fourth root of unity', factors: [cyclicFactor(1, 1)] },
  { title: 'Layer 2, columns 1 and 3', factors: [cyclicFactor(2, 1), cyclicFactor(2, 3)] },
  ...[3, 4, 5].map((layer) => cyclicColumns(layer, 1)),
  ...[6, 7].map((layer) => cyclicColumns(layer, 0)),
];

const CYCLIC_MERGED = twoLayerPasses((layer) =>
  upTo(2 ** layer).flatMap((column) => [
    cyclicFactor(layer, column),
    cyclicFactor(layer + 1, column),
    cyclicFactor(layer + 1, column + 2 ** layer),
  ]),
);

/** The Cortex-M4 merges the layers 3 + 3 + 2. `factorsOf` gives the factors of one run. */
const threePasses = (factorsOf: (first: number, count: number, run: number) => number[]): Pass[] =>
  [0, 3, 6].map((first) => {
    const count = Math.min(3, 8 - first);
    const factors = upTo(2 ** first).flatMap((run) => factorsOf(first, count, run));
    return { title: `Layers ${first} to ${first + count - 1}`, factors };
  });

const FORWARD_M4 = threePasses((first, count, block) => splitFactorsOf(RING, first, count, block));

const TWIST_FACTORS = twistFactors(R_MOD_Q);

const CYCLIC_M4 = threePasses((first, count, column) => [
  ...joinFactorsOf(RING, first, count, column),
  ...(first === 6 ? upTo(4).map((index) => TWIST_FACTORS[column + 64 * index]!) : []),
]);

const TWIST: readonly Pass[] = [
  {
    title: `Coefficient i takes ${ROOT}^-i * 2^32/256`,
    factors: TWIST_FACTORS,
  },
];

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-dilithium.ts', ...blocks);

function table(form: Form, passes: readonly Pass[], factorsPerLine: number): string {
  const widths = upTo(factorsPerLine).flatMap(() => (form === BARRETT ? [8, 11] : [8]));
  const blocks = passes.map(({ title, factors }) => [
    ...comment('@', title),
    ...data('.word', factors.flatMap(form.words), widths),
  ]);
  return file(comment('@', form.description), ...blocks);
}

export function armv7mDilithium(): Record<string, string> {
  const files = {
    'constants.inc': file(
      constants('@', [
        ['Q', Q, '2^23 - 2^13 + 1'],
        ['NEG_Q_INVERSE', -Q_INVERSE, '-1/q mod 2^32'],
        ['SCALE_MONTGOMERY', montgomeryForm(SCALE, Q), '(2^32/256) * 2^32 mod q'],
      ]),
    ),
    'tables/ntt_barrett_ct.inc': table(BARRETT, FORWARD, 4),
    'tables/ntt_barrett_vt.inc': table(BARRETT, FORWARD_MERGED, 3),
    'tables/ntt_montgomery_ct.inc': table(MONTGOMERY, FORWARD, 8),
    'tables/ntt_montgomery_vt.inc': table(MONTGOMERY, FORWARD_MERGED, 9),
    'tables/intt_barrett_ct.inc': table(BARRETT, CYCLIC, 4),
    'tables/intt_barrett_vt.inc': table(BARRETT, CYCLIC_MERGED, 3),
    'tables/intt_montgomery_ct.inc': table(MONTGOMERY, UNDOING, 8),
    'tables/intt_montgomery_vt.inc': table(MONTGOMERY, UNDOING_MERGED, 9),
    'tables/twist_barrett.inc': table(BARRETT, TWIST, 4),
    'tables/m4_ntt_barrett.inc': table(BARRETT, FORWARD_M4, 3),
    'tables/m4_ntt_montgomery.inc': table(MONTGOMERY, FORWARD_M4, 7),
    'tables/m4_intt_montgomery.inc': table(MONTGOMERY, CYCLIC_M4, 7),
  };
  return inFolder('native/armv7m/dilithium', files);
}
