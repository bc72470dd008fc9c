// The AVR tables of hks23 and hks24. The papers compiled their C with IAR and wide pointers; ours is avr-gcc's.

import { dilithium } from '../../reference/index.ts';
import { HKS_AVR } from '../conditions.ts';
import { choose, inRegions, wholeCall, type TableRecipes } from '../recipe.ts';
import { saberProduct } from './cortex-m3.ts';

const isC = (implementation: string): boolean => /\bC\b/.test(implementation);
const methodOf = (implementation: string): string => (implementation.includes('montgomery') ? 'montgomery' : 'barrett');

/** hks23 Table 6 and hks24 Table 22. */
export const dilithiumMultiplications: TableRecipes = ({ subject, operation }) =>
  subject === 'multiplication'
    ? inRegions(`multiply/${operation.toLowerCase()}/hks24`, HKS_AVR, 'multiply')
    : inRegions(
        `dilithium/modmul/${operation === 'montgomery' ? 'montgomery-ct' : 'barrett-approx'}`,
        HKS_AVR,
        'modmul',
      );

/** hks24 Table 23. */
export const kyberMultiplications: TableRecipes = ({ operation }) =>
  inRegions(`kyber/modmul/${operation.split(' ')[0]}`, HKS_AVR, 'modmul');

/** hks23 Table 8, and hks24 Tables 24 and 25. */
export const transforms: TableRecipes = ({ subject, operation, implementation }) => {
  const scheme = subject.split(' ')[0];
  const suffix = isC(implementation) ? '-c' : scheme === 'dilithium' ? '-ct' : '';
  return wholeCall(`${scheme}/${operation}/${methodOf(implementation)}${suffix}`, HKS_AVR);
};

/** hks24 Table 26. */
export const dilithiumMatrices: TableRecipes = ({ subject, implementation }) => {
  const { k, l } = dilithium.LEVELS[Number(subject.at(-1)) as keyof typeof dilithium.LEVELS];
  const calls = Object.entries({ ntt: l, pointwise: k, 'pointwise-accumulate': k * (l - 1), intt: k });
  const idOf = (part: string): string => `dilithium/${part}/${methodOf(implementation)}-ct`;
  return {
    id: idOf('ntt'),
    conditions: HKS_AVR,
    async read(_, other) {
      let cycles = 0;
      for (const [part, count] of calls) cycles += count * (await other(idOf(part))).result.cycles;
      return cycles;
    },
    method: `the sum of ${calls.map(([part, count]) => `${count} ${part}`).join(', ')}, as the matrix does not fit the chip`,
  };
};

/** hks24 Table 27. */
export const challengeProducts: TableRecipes = ({ subject, operation, implementation }) => {
  const variant = choose(implementation, {
    barrett: 'barrett-ct',
    '257': 'fnt257',
    '769': 'ntt769',
    two: 'ntt3329x7681',
  });
  return wholeCall(`${subject}/${operation}/${variant}`, HKS_AVR);
};

function productVariant(implementation: string): string {
  const variant = choose(implementation, {
    striding: 'striding-toom4',
    toom: 'toom4',
    nussbaumer: 'nussbaumer',
    two: 'ntt',
  });
  return `${variant}${isC(implementation) ? '-c' : ''}`;
}

/** hks24 Table 30. */
export const polynomialProducts: TableRecipes = ({ operation, implementation }) => {
  const [part, region] = choose(operation, {
    forward: ['ntt', 'forward'],
    basemul: ['basemul', 'basemul'],
    inverse: ['intt', 'inverse'],
  })!;
  if (implementation.includes('257')) return wholeCall(`fnt257/${part}/hks24`, HKS_AVR);
  if (implementation.includes('3329'))
    return wholeCall(`kyber/${part}/barrett${isC(implementation) ? '-c' : ''}`, HKS_AVR);
  return inRegions(`polymul/multiply/${productVariant(implementation)}`, HKS_AVR, region);
};

/** hks24 Table 31. */
export const saberProducts: TableRecipes = ({ subject, operation, implementation }) =>
  saberProduct(subject, operation, productVariant(implementation), HKS_AVR);
