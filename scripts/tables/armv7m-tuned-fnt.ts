// The last two passes of the Cortex-M3's tuned Fermat number transform, and their table.
// native/armv7m/fnt/arithmetic.inc derives the limit of Plantard's reduction.

import { centred } from '../../library/reference/modular.ts';
import { RING_257 } from '../../library/reference/ntt.ts';
import { type Block, call, comment, data, generatedFile } from './format.ts';
import { spaced, upTo } from './lists.ts';
import {
  addProduct,
  indicesOf,
  listed,
  passBlocks,
  planRanges,
  remarked,
  type Loop,
  type PlannedLoop,
  type Ranges,
} from './range-plan.ts';
import { splitFactorsOf } from './ring-factors.ts';

const { q } = RING_257;
const PLANTARD_LIMIT = 127 * q * 2 ** 16;
const NEG_Q_INVERSE = (2 ** 32 - 1) / q;
const LAST_PASS = 5;

const LOOPS: readonly Loop[] = [
  { layer: 3, stride: 8, start: 0, step: 32, turns: 8, groups: upTo(8) },
  { layer: 5, stride: 2, start: 0, step: 32, turns: 8, groups: spaced(4, 8).flatMap((first) => [first, first + 1]) },
];

/** The butterflies of a group, under the names that its macro gives them. */
const BUTTERFLIES = [
  { name: 'even', top: 0, bottom: 2, factor: 0 },
  { name: 'odd', top: 1, bottom: 3, factor: 0 },
  { name: 'upper', top: 0, bottom: 1, factor: 1 },
  { name: 'lower', top: 2, bottom: 3, factor: 2 },
];

const factorsByLayer = new Map(
  LOOPS.map(({ layer }) => [
    layer,
    upTo(2 ** layer).map((block) => splitFactorsOf(RING_257, layer, 2, block).map((each) => centred(each, q))),
  ]),
);
const factorsOf = ({ layer, stride }: Loop, index: number): number[] =>
  factorsByLayer.get(layer)![Math.floor(index / (4 * stride))]!;

const RANGES: Ranges = {
  loops: LOOPS,
  // The first pass leaves unsigned halves.
  inputSize: 0xffff,
  outputSize: 2 ** 11,
  precautions: () => ['before 0', ...BUTTERFLIES.map(({ name }) => name)],
  follow(sizes, loop, index, taken) {
    if (taken.has('before 0')) sizes[0] = Math.ceil(sizes[0] / 256) + 255;
    for (const { name, top, bottom, factor } of BUTTERFLIES) {
      const product = sizes[bottom]! * Math.abs(factorsOf(loop, index)[factor]!);
      // The last pass loads only its first factor as it is.
      const isRight = taken.has(name) ? product <= PLANTARD_LIMIT : loop.layer !== LAST_PASS || factor === 0;
      addProduct(sizes, top, bottom, !isRight ? Infinity : taken.has(name) ? (q - 1) / 2 : product);
    }
  },
};

const startsBlock = ({ stride }: Loop, index: number): boolean => index % (4 * stride) === 0;

function loopLines({ loop, groups }: PlannedLoop): string[] {
  const turn = groups.flatMap((group) => {
    const kinds = BUTTERFLIES.map(({ name }) => (group.taken.has(name) ? 'centred' : '  plain'));
    const args = [String(group.first).padStart(2), ...kinds, ...listed(group, 'before')];
    const load = startsBlock(loop, group.first) ? [call('load_both_forms')] : [];
    return [...load, remarked(call('group', ...args), group.largest.toLocaleString('en'))];
  });
  const [last] = factorsOf(loop, indicesOf(loop).at(-1)!);
  return ['1:', ...turn, call('end_loop', `step=${loop.step}`, `last=${last}`)];
}

function tableBlock({ layer }: Loop): Block {
  const plainCount = layer === LAST_PASS ? 1 : 3;
  const words = factorsByLayer
    .get(layer)!
    .flatMap((factors) => [...factors.slice(0, plainCount), ...factors.map((each) => each * NEG_Q_INVERSE)]);
  return [
    ...comment('@', `Layers ${layer} and ${layer + 1}`),
    ...data('.word', words, [...Array<number>(plainCount).fill(4), 11, 11, 11]),
  ];
}

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-tuned-fnt.ts', ...blocks);

export function armv7mTunedFnt(): Record<string, string> {
  return {
    'native/armv7m/fnt/tables/ntt_tuned_passes.inc': file(
      comment(
        '@',
        'Each group names its first coefficient, and the kind of each of its butterflies. Beside it is the largest size',
        'that it can leave. For every input, no sum overflows and every product to centre is within PLANTARD_LIMIT.',
      ),
      ...passBlocks(planRanges(RANGES), loopLines),
    ),
    'native/armv7m/fnt/tables/ntt_tuned.inc': file(
      comment(
        '@',
        "A block's factor and those of its halves: first those needed as they are, then all as -w/q mod 2^32.",
      ),
      ...LOOPS.map(tableBlock),
    ),
  };
}
