// The passes and tables of the Cortex-M3's tuned Dilithium transforms. native/armv7m/dilithium/fraction.inc derives
// the multiplication's limit.

import { Q, RING } from '../../library/reference/dilithium.ts';
import { barrettScaled, barrettTail, montgomeryForm } from '../../library/reference/modular.ts';
import { R_MOD_Q, twistFactors } from './dilithium-factors.ts';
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
import { joinFactorsOf, splitFactorsOf } from './ring-factors.ts';

const CENTRED = (Q - 1) / 2;
const LARGEST_REDUCED = 64 * Q;

/** The largest size of an operand that the multiplication by this factor is sure to get right. */
export function fractionLimit(factor: number): number {
  const tail = barrettTail(factor, Q);
  // In units of 2^-16/q, what the two words leave out of factor/q * 2^32 is a whole number.
  const cutOff = Math.abs(tail * Q - montgomeryForm(factor, Q) * 2 ** 16) / (2 ** 16 * Q);
  const room = 255 * (1 - Math.abs(tail) / 2 ** 16);
  const fitsWord = 2 ** 8 * Math.floor((2 ** 31 - 1) / Math.abs(tail));
  return Math.min(Math.floor(room / cutOff) - 1, fitsWord);
}

interface Transform {
  readonly loops: readonly Loop[];
  readonly outputSize: number;
  /** The coefficients that the four butterflies of a group pair. */
  readonly pairs: readonly (readonly [top: number, bottom: number])[];
  /** The three factors of the group that starts at `index`, and then those of its twist if it has one. */
  factorsOf(loop: Loop, index: number): number[];
  macroOf(loop: Loop): 'group' | 'plain_group' | 'twisted_group';
}

const FORWARD: Transform = {
  loops: [
    { layer: 0, stride: 64, start: 0, step: 8, turns: 8, groups: upTo(8) },
    { layer: 2, stride: 16, start: 0, step: 64, turns: 4, groups: upTo(16) },
    { layer: 4, stride: 4, start: 0, step: 16, turns: 16, groups: upTo(4) },
    { layer: 6, stride: 1, start: 0, step: 16, turns: 16, groups: spaced(4, 4) },
  ],
  outputSize: 5 * Q,
  // prettier-ignore
  pairs: [[0, 2], [1, 3], [0, 1], [2, 3]],
  factorsOf: ({ layer, stride }, index) => splitFactorsOf(RING, layer, 2, Math.floor(index / (4 * stride))),
  macroOf: () => 'group',
};

const TWIST = twistFactors(R_MOD_Q);

/** Column 0 has a loop of its own, because it hardly multiplies. In the last pass that would save too little. */
const INVERSE: Transform = {
  loops: [
    { layer: 0, stride: 1, start: 0, step: 32, turns: 8, groups: spaced(8, 4) },
    { layer: 2, stride: 4, start: 0, step: 1, turns: 1, groups: spaced(16, 16) },
    { layer: 2, stride: 4, start: 1, step: 1, turns: 3, groups: spaced(16, 16) },
    { layer: 4, stride: 16, start: 0, step: 1, turns: 1, groups: spaced(4, 64) },
    { layer: 4, stride: 16, start: 1, step: 1, turns: 15, groups: spaced(4, 64) },
    { layer: 6, stride: 64, start: 0, step: 2, turns: 32, groups: upTo(2) },
  ],
  outputSize: CENTRED,
  // prettier-ignore
  pairs: [[0, 1], [2, 3], [0, 2], [1, 3]],
  factorsOf: ({ layer, stride }, index) => [
    ...(layer === 0 ? joinFactorsOf(RING, 2, 2, 0) : joinFactorsOf(RING, layer, 2, index % stride)),
    ...(layer === 6 ? spaced(4, stride).map((offset) => TWIST[index + offset]!) : []),
  ],
  macroOf: ({ layer, start }) => (layer === 6 ? 'twisted_group' : start === 0 ? 'plain_group' : 'group'),
};

const reduced = (size: number): number =>
  size <= LARGEST_REDUCED ? 2 ** 22 + 8191 * Math.round(size / 2 ** 23) : Infinity;
const multiplied = (size: number, limit: number): number => (size <= limit ? CENTRED : Infinity);

const REDUCTIONS = ['before', 'between'].map((when) => upTo(4).map((i) => `${when} ${i}`));

function rangesOf(transform: Transform): Ranges {
  const { loops, outputSize, pairs } = transform;
  const limitsIn = (loop: Loop): Map<number, number[]> =>
    new Map(indicesOf(loop).map((index) => [index, transform.factorsOf(loop, index).map(fractionLimit)]));
  const limitsByLoop = new Map(loops.map((loop) => [loop, limitsIn(loop)]));
  return {
    loops,
    inputSize: Q - 1,
    outputSize,
    precautions: () => REDUCTIONS.flat(),
    follow(sizes, loop, index, taken) {
      const [limits, macro] = [limitsByLoop.get(loop)!.get(index)!, transform.macroOf(loop)];
      pairs.forEach(([top, bottom], order) => {
        REDUCTIONS[order / 2]?.forEach((name, i) => taken.has(name) && (sizes[i] = reduced(sizes[i]!)));
        const [size, limit] = [sizes[bottom]!, limits[Math.max(order - 1, 0)]!];
        addProduct(sizes, top, bottom, macro === 'plain_group' && order < 3 ? size : multiplied(size, limit));
      });
      limits.slice(3).forEach((limit, i) => (sizes[i] = multiplied(sizes[i]!, limit)));
    },
  };
}

/** Whether each group that the loop works on has other factors than the one before it. */
function changesOf(transform: Transform, loop: Loop): boolean[] {
  const keys = indicesOf(loop).map((index) => transform.factorsOf(loop, index).join());
  return keys.map((key, order) => key !== keys[order - 1]);
}

function loopLines(transform: Transform, { loop, groups }: PlannedLoop): string[] {
  const changes = changesOf(transform, loop);
  const loadsOnce = changes.lastIndexOf(true) === 0;
  const load = call('load_twiddles');
  const turn = groups.flatMap((group, order) => {
    const args = [group.first, ...listed(group, 'before'), ...listed(group, 'between')];
    const remark = `${(Math.ceil((100 * group.largest) / Q) / 100).toFixed(2)} q`;
    return [...(changes[order] && !loadsOnce ? [load] : []), remarked(call(transform.macroOf(loop), ...args), remark)];
  });
  const step = `step=${loop.step}`;
  return [
    ...(loadsOnce ? [load] : []),
    ...(loop.turns > 1 ? [call('begin_loop', `turns=${loop.turns}`)] : []),
    ...turn,
    call(loop.turns > 1 ? 'end_loop' : 'end_turn', step),
  ];
}

function tableBlock(transform: Transform, loop: Loop): Block {
  const changes = changesOf(transform, loop);
  const loaded = indicesOf(loop).flatMap((index, order) => (changes[order] ? [transform.factorsOf(loop, index)] : []));
  const wordsOf = (factor: number): number[] => [barrettScaled(factor, Q), barrettTail(factor, Q)];
  const twist = loaded[0]!.length > 3 ? ', each group with the four factors of its twist' : '';
  const widths = [11, 6, 11, 6, 11, 6];
  return [
    ...comment('@', `Layers ${loop.layer} and ${loop.layer + 1}, from coefficient ${loop.start}${twist}`),
    ...loaded.flatMap((factors) => [
      ...data('.word', factors.slice(0, 3).flatMap(wordsOf), widths),
      ...data('.word', factors.slice(3).flatMap(wordsOf), [...widths, 11, 6]),
    ]),
  ];
}

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-tuned-dilithium.ts', ...blocks);

function filesOf(name: string, transform: Transform): Record<string, string> {
  const path = `native/armv7m/dilithium/tables/${name}_tuned`;
  return {
    [`${path}_passes.inc`]: file(
      comment(
        '@',
        'Each group names its first coefficient, and which of its four to reduce before its two layers or between them.',
        'Beside it is the largest size that it can leave. For every input, every bottom is within the limit of its factor.',
      ),
      ...passBlocks(planRanges(rangesOf(transform)), (planned) => loopLines(transform, planned)),
    ),
    [`${path}.inc`]: file(
      comment('@', "Each factor w is two words: w' = round(w * 2^32 / q), and the next 16 bits of that quotient."),
      ...transform.loops.map((loop) => tableBlock(transform, loop)),
    ),
  };
}

export function armv7mTunedDilithium(): Record<string, string> {
  return { ...filesOf('ntt', FORWARD), ...filesOf('intt', INVERSE) };
}
