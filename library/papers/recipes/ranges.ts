// hks24's tables of how large a Barrett NTT's coefficients get.

import { record } from '../../catalog/index.ts';
import { butterfliesOf, butterflyValues } from '../../trace/index.ts';
import type { Trial } from '../bench.ts';
import { BARRETT_BOUNDS, largestModulus } from '../bounds.ts';
import { HKS_M3 } from '../conditions.ts';
import { choose, type TableRecipes } from '../recipe.ts';

const LAYERS = 8;

/** hks24 Table 4. */
export const largestModuli: TableRecipes = ({ subject, unit }) => {
  const largest = Number(largestModulus(LAYERS, choose(subject, BARRETT_BOUNDS)!, 32));
  return {
    value: unit === 'bits' ? Math.log2(largest) : largest,
    method: 'computed as 2^31 / (8θ + 1), from the published bound θ on one product',
  };
};

const peaksByTrial = new WeakMap<Trial, readonly number[]>();

/** The largest coefficient before each layer and after the last, for the seeded polynomial. */
function peaksOf(trial: Trial): readonly number[] {
  const known = peaksByTrial.get(trial);
  if (known) return known;
  const a = trial.result.inputs.a as number[];
  const { trace } = record(trial.kernel, { input: { a } });
  const peaks = [Math.max(...a.map(Math.abs)), ...Array<number>(LAYERS).fill(0)];
  for (const butterfly of butterfliesOf(trace)) {
    const values = butterflyValues(trace, butterfly, Infinity);
    const sizes = ['top_out', 'bottom_out'].map((name) => Math.abs(Number(values.get(name)!.value)));
    peaks[butterfly.layer + 1] = Math.max(peaks[butterfly.layer + 1]!, ...sizes);
  }
  peaksByTrial.set(trial, peaks);
  return peaks;
}

/** hks24 Table 5. */
export const growthByLayer: TableRecipes = ({ operation, unit }) => {
  const [, when, layer] = /(before|after) layer (\d)/.exec(operation)!;
  return {
    id: 'dilithium/ntt/barrett-ct',
    conditions: HKS_M3,
    read(trial) {
      const peak = peaksOf(trial)[Number(layer) + Number(when === 'after')]!;
      return unit === 'bits' ? Math.log2(peak) : peak;
    },
    method:
      'the largest for one random polynomial with coefficients below q in size, which is not the one that the paper drew',
  };
};
