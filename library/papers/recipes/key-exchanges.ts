// The tables of whole key exchanges. Each has a row for an operation, and one for the part of it that is hashing.

import { ACC_M3, HAZ_M4, HKS_AVR, HKS_M3, type Conditions } from '../conditions.ts';
import { choose, inRegions, wholeCall, type Measurement, type TableRecipes } from '../recipe.ts';

const stepOf = (operation: string): string => operation.replace(' hashing', '');

function saber(subject: string, operation: string, variant: string, conditions: Conditions): Measurement {
  const id = `${subject}/${stepOf(operation)}/${variant}`;
  return operation.endsWith('hashing') ? inRegions(id, conditions, 'hash') : wholeCall(id, conditions);
}

/** hks24 Table 20. */
export const saberOnM3: TableRecipes = ({ subject, operation, ownWork }) =>
  ownWork ? saber(subject, operation, 'nussbaumer', HKS_M3) : saber(subject, operation, 'ntt', ACC_M3);

/** hks24 Table 32. */
export const saberOnAvr: TableRecipes = ({ subject, operation, implementation }) =>
  saber(
    subject,
    operation,
    choose(implementation, { ntts: 'ntt', striding: 'striding-toom4', DKRV20: 'toom4-c' })!,
    HKS_AVR,
  );

/** Kyber's rows of haz24 Table 6. */
export const kyberOnM4: TableRecipes = ({ subject, operation, ownWork }) => {
  if (!subject.startsWith('kyber')) return undefined;
  const variant = ownWork ? 'haz24' : 'haz24-baseline-keccak';
  const call = wholeCall(`${subject.replace('kyber', 'ml-kem-')}/${stepOf(operation)}/${variant}`, HAZ_M4);
  const method = 'ML-KEM without its key checks, where the paper has round-3 Kyber, which hashes more';
  return operation.endsWith('hashing')
    ? { ...call, method, read: ({ result }) => Math.round(10_000 * result.hashShare!) / 100 }
    : { ...call, method };
};
