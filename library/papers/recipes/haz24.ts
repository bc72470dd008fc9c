// The kernel tables of haz24.

import { ACC_M3, HAZ_M4, SAM_M3 } from '../conditions.ts';
import { choose, inRegions, outsideRegion, wholeCall, type TableRecipes } from '../recipe.ts';
import { smallTransform } from './cortex-m3.ts';

/** Table 2. */
export const keccak: TableRecipes = ({ platform, operation, implementation }) => {
  const variant = choose(implementation, { '4/4': 'lazy', '3/4': 'lazy-3of4', grouped: 'grouped', XKCP: 'baseline' })!;
  const call = wholeCall(`keccak/permute/${variant}`, platform === 'cortex-m4' ? HAZ_M4 : SAM_M3);
  if (operation === 'code size')
    return { ...call, read: ({ result }) => result.flashBytes, method: 'code and constants' };
  return operation === 'ram'
    ? { ...call, read: ({ result }) => result.ramBytes, method: 'the state and the stack' }
    : call;
};

const STAGES = { intt: 'inverse', ntt: 'forward', basemul: 'basemul', crt: 'crt' };

const dilithiumPart = (operation: string): string => `dilithium/${operation === 'basemul' ? 'pointwise' : operation}`;

const transformsOnM3: TableRecipes = ({ subject, operation, implementation }) =>
  choose(subject, {
    dilithium: wholeCall(
      `${dilithiumPart(operation)}/montgomery-${implementation.includes('constant') ? 'ct' : 'vt'}`,
      SAM_M3,
    ),
    '3329x7681': inRegions('polymul/multiply/ntt3329x7681', ACC_M3, choose(operation, STAGES)!),
    '769x3329': inRegions('polymul/multiply/ntt769x3329', SAM_M3, choose(operation, STAGES)!),
    'q=769': smallTransform('ntt769', operation, 'plantard', SAM_M3),
  });

const transformsOnM4: TableRecipes = ({ subject, operation, ownWork }) =>
  choose(subject, {
    dilithium: wholeCall(`${dilithiumPart(operation)}/montgomery-ct`, HAZ_M4),
    '257': smallTransform('fnt257', operation, 'ahks22', HAZ_M4),
    '769': ownWork ? smallTransform('ntt769', operation, 'plantard', HAZ_M4) : undefined,
  });

/** Table 3. */
export const transforms: TableRecipes = (figure) =>
  (figure.platform === 'cortex-m4' ? transformsOnM4 : transformsOnM3)(figure);

/** Table 4, which counts the forward transforms but not the copying between 32-bit and 16-bit coefficients. */
export const challengeProducts: TableRecipes = ({ platform, subject, operation, ownWork }) => {
  const id = `${subject}/${operation}`;
  if (platform === 'cortex-m4') {
    if (ownWork) return outsideRegion(`${id}/ntt769`, HAZ_M4, 'convert');
    return subject === 'dilithium3' ? undefined : wholeCall(`${id}/fnt257`, HAZ_M4);
  }
  if (ownWork)
    return outsideRegion(`${id}/${operation.startsWith('cs') ? 'ntt769' : 'ntt769x3329'}`, SAM_M3, 'convert');
  return wholeCall(`${id}/montgomery-${choose(operation, { cs: 'ct', ct0: 'mixed', ct1: 'vt' })}`, SAM_M3);
};
