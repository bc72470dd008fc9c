// Which recipe each published figure follows.

import type { Figure } from '../figures.ts';
import type { Recipe, TableRecipes } from '../recipe.ts';
import * as avr from './avr.ts';
import { hardware } from './bng21.ts';
import * as m3 from './cortex-m3.ts';
import * as haz24 from './haz24.ts';
import * as exchanges from './key-exchanges.ts';
import * as ranges from './ranges.ts';
import * as signatures from './signatures.ts';

const either =
  (first: TableRecipes, second: TableRecipes): TableRecipes =>
  (figure) =>
    first(figure) ?? second(figure);

const BY_TABLE: Readonly<Record<string, TableRecipes>> = {
  'hks23 5': m3.multiplications,
  'hks23 6': avr.dilithiumMultiplications,
  'hks23 7': m3.dilithiumTransforms,
  'hks23 8': avr.transforms,
  'hks23 9': signatures.hks23OnM3,
  'hks23 10': signatures.onAvr,

  'hks24 4': ranges.largestModuli,
  'hks24 5': ranges.growthByLayer,
  'hks24 7': m3.multiplications,
  'hks24 9': m3.dilithiumTransforms,
  'hks24 10': m3.smallTransforms,
  'hks24 11': m3.polynomialProducts,
  'hks24 12': m3.polynomialProducts,
  'hks24 13': m3.dilithiumMatrices,
  'hks24 14': either(signatures.hks24OnM3, m3.challengeProducts),
  'hks24 15': signatures.hks24OnM3,
  'hks24 16': signatures.hks24OnM3,
  'hks24 19': m3.saberProducts,
  'hks24 20': exchanges.saberOnM3,
  'hks24 22': avr.dilithiumMultiplications,
  'hks24 23': avr.kyberMultiplications,
  'hks24 24': avr.transforms,
  'hks24 25': avr.transforms,
  'hks24 26': avr.dilithiumMatrices,
  'hks24 27': avr.challengeProducts,
  'hks24 28': signatures.onAvr,
  'hks24 29': signatures.onAvr,
  'hks24 30': avr.polynomialProducts,
  'hks24 31': avr.saberProducts,
  'hks24 32': exchanges.saberOnAvr,

  'haz24 2': haz24.keccak,
  'haz24 3': haz24.transforms,
  'haz24 4': haz24.challengeProducts,
  'haz24 5': signatures.haz24OnM3,
  'haz24 6': either(exchanges.kyberOnM4, signatures.haz24OnM4),

  'bng21 III': hardware,
  'bng21 IV': hardware,
  'bng21 V': hardware,
  'bng21 text': hardware,
};

function reasonFor({ platform, implementation, ownWork }: Figure): string | undefined {
  if (platform === 'haswell-avx2') return 'The emulator has no such processor.';
  if (implementation.endsWith('manual')) return 'This is quoted from a manual, and is an input of the timing model.';
  return ownWork ? undefined : 'The catalog has no version of this code by other authors.';
}

export function recipeFor(figure: Figure): Recipe {
  const recipe = BY_TABLE[`${figure.paper} ${figure.table}`]?.(figure);
  const reason = reasonFor(figure);
  if (!recipe && !reason) throw new Error(`There is no recipe for ${JSON.stringify(figure)}.`);
  return recipe ?? { reason: reason! };
}
