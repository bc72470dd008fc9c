import { recordCircuit } from '../../../catalog/index.ts';
import { RAM_LANES as LANES } from '../../../hardware/index.ts';
import { numberExercise, type Mistake } from '../../exercise.ts';

const INDEX = 77;

/** How many coefficients lie before it in the simulated RAM. */
async function locate(): Promise<number> {
  const { clocks, outputs } = await recordCircuit('dilithium/ntt');
  return clocks.at(-1)!.ram.indexOf((outputs.a as number[])[INDEX]!);
}

let located: Promise<number> | undefined;

export default numberExercise({
  title: 'Where did it go?',
  task:
    `The circuit has just finished an NTT, and you want coefficient ${INDEX} of the result. Rows hold four coefficients ` +
    'each, and everything is counted from 0. At which address of the RAM is it, and at which of the four places there?',
  fields: ['Address', 'Place in the row'],
  async judge([address, place]) {
    const found = await (located ??= locate());
    if (address === Math.floor(INDEX / LANES)) return 'That is its row, but the transform has moved the rows.';
    if (address !== Math.floor(found / LANES))
      return 'Another row is at that address. Find its row first, and then use the formula.';
    return place === found % LANES
      ? undefined
      : 'The address is right. Within a row, the coefficients keep their order.';
  },
  hints: [`${INDEX} = 4 · 19 + 1.`, 'Row i is at address 16 · (i mod 4) + ⌊i / 4⌋.'],
});

export const solution = '52;1';

export const mistakes: Mistake[] = [
  ['52;', '19;', 'has moved the rows'],
  [';1', ';2', 'keep their order'],
];
