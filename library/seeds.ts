import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { TwiddleError } from './errors.ts';

/** Hands out streams one by one. How much is drawn from one does not change the others. */
export function seededStreams(seed: number): () => RandomGenerator {
  if (!Number.isInteger(seed) || seed < 0 || seed >= 2 ** 32) {
    throw new TwiddleError('usage', `The seed must be a whole number from 0 to 4294967295, not ${seed}.`);
  }
  const streams = xoroshiro128plus(seed);
  return () => {
    streams.jump();
    return streams.clone();
  };
}
