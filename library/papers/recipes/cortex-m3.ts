// The Cortex-M3 tables of hks23 and hks24.

import type { RunResult } from '../../catalog/index.ts';
import { ACC_M3, HKS_M3, SAM_M3, type Conditions } from '../conditions.ts';
import {
  choose,
  cyclesInRegions,
  inRegions,
  outsideRegion,
  wholeCall,
  type Measurement,
  type TableRecipes,
} from '../recipe.ts';

const timeOf = (text: string): string => (text.includes('constant-time') ? 'ct' : 'vt');

/** Operands with which a long multiplication is quickest and slowest. */
const EXTREME_OPERANDS = { '(min)': { a: 0, b: 0 }, '(max)': { a: -0x12345679, b: -0x123457 } };

/** hks23 Table 5 and hks24 Table 7. */
export const multiplications: TableRecipes = ({ subject, operation }) => {
  if (!subject.startsWith('modmul')) return undefined;
  const variant =
    choose(operation, { approximate: 'barrett-approx', floor: 'barrett-floor' }) ?? `montgomery-${timeOf(operation)}`;
  const id = `dilithium/modmul/${variant}`;
  if (timeOf(operation) === 'ct') return inRegions(id, HKS_M3, 'modmul', 'split');
  return {
    ...inRegions(id, { ...HKS_M3, input: choose(operation, EXTREME_OPERANDS) }, 'modmul'),
    method: 'the cycles in modmul, with operands that are zero or of full width',
  };
};

/** hks23 Table 7 and hks24 Table 9. */
export const dilithiumTransforms: TableRecipes = ({ operation, ownWork }) => {
  const [method, conditions] = ownWork ? ['barrett', HKS_M3] : ['montgomery', SAM_M3];
  const id = `dilithium/${operation.startsWith('ntt') ? 'ntt' : 'intt'}/${method}-${timeOf(operation)}`;
  if (operation.startsWith('twist')) return inRegions(id, conditions, 'twist');
  return operation.startsWith('cyclic') ? outsideRegion(id, conditions, 'twist') : wholeCall(id, conditions);
};

/** haz24 leaves the precomputation of one operand out of its product. */
export function smallTransform(ring: string, part: string, variant: string, conditions: Conditions): Measurement {
  const id = `${ring}/${part}/${variant}`;
  return part === 'basemul' ? inRegions(id, conditions, 'basemul') : wholeCall(id, conditions);
}

/** hks24 Table 10. */
export const smallTransforms: TableRecipes = ({ subject, operation }) =>
  choose(subject, {
    '3329': wholeCall(`kyber/${operation}/montgomery`, ACC_M3),
    '769': smallTransform('ntt769', operation, 'plantard', SAM_M3),
    '257': wholeCall(`fnt257/${operation}/hks24`, HKS_M3),
  });

/** hks24 Tables 11 and 12. */
export const polynomialProducts: TableRecipes = ({ platform, operation, implementation }) => {
  if (platform !== 'cortex-m3') return undefined;
  const { variant, conditions } = choose(implementation, {
    nussbaumer: { variant: 'nussbaumer', conditions: HKS_M3 },
    plantard: { variant: 'ntt769x3329', conditions: SAM_M3 },
    montgomery: { variant: 'ntt3329x7681', conditions: ACC_M3 },
  })!;
  const product = wholeCall(`polymul/multiply/${variant}`, conditions);
  const isNussbaumer = variant === 'nussbaumer';
  if (operation === 'memory') {
    if (!isNussbaumer) return undefined;
    return {
      ...product,
      read: ({ result }) => result.stackBytes,
      method: 'the stack, which holds all transformed operands',
    };
  }
  // The papers add up stages. That leaves out the multi-moduli products' precomputation and copying.
  const total = (result: RunResult): number =>
    isNussbaumer ? result.cycles : cyclesInRegions(result, ['forward', 'forward', 'basemul', 'inverse', 'crt']);
  if (operation === 'total') {
    return isNussbaumer
      ? product
      : { ...product, read: ({ result }) => total(result), method: 'twice forward, with basemul, inverse and crt' };
  }
  if (operation.includes('share')) {
    return {
      ...product,
      read: ({ result }) => (100 * cyclesInRegions(result, ['basemul'])) / total(result),
      method: 'the share of basemul in the total',
    };
  }
  const map = operation.split(' or ')[1]!.toLowerCase();
  if (isNussbaumer) return wholeCall(`nussbaumer/${map}/hks24`, conditions);
  return inRegions(
    product.id,
    conditions,
    ...(choose(map, { bihom: ['basemul'], 'hom-i': ['inverse', 'crt'] }) ?? ['forward']),
  );
};

/** hks24 Table 13. */
export const dilithiumMatrices: TableRecipes = ({ subject, operation, ownWork }) =>
  wholeCall(
    `${subject}/matrix-vector/${ownWork ? 'barrett' : 'montgomery'}-${timeOf(operation)}`,
    ownWork ? HKS_M3 : SAM_M3,
  );

/** hks24 Table 14, which counts no forward transforms. */
export const challengeProducts: TableRecipes = ({ subject, operation, ownWork }) => {
  if (!/^c[st]\d$/.test(operation)) return undefined;
  const id = `${subject}/${operation}`;
  if (ownWork) return inRegions(`${id}/${operation === 'ct0' ? 'nussbaumer' : 'fnt257'}`, HKS_M3, 'basemul', 'inverse');
  if (operation === 'ct0') return inRegions(`${id}/ntt769x3329`, SAM_M3, 'basemul', 'inverse', 'crt');
  return inRegions(`${id}/ntt769`, SAM_M3, 'basemul', 'inverse');
};

/** Encryption has its secret transformed already. */
export function saberProduct(subject: string, operation: string, variant: string, conditions: Conditions): Measurement {
  const id = `${subject}/${operation.startsWith('matrix') ? 'matrix-vector' : 'inner-product'}/${variant}`;
  return operation.endsWith(' enc') ? outsideRegion(id, conditions, 'forward_reused') : wholeCall(id, conditions);
}

/** hks24 Table 19. */
export const saberProducts: TableRecipes = ({ subject, operation, ownWork }) =>
  saberProduct(subject, operation, ownWork ? 'nussbaumer' : 'ntt', ownWork ? HKS_M3 : ACC_M3);
