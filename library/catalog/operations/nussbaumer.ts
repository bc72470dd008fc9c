// The four maps that hks24's Nussbaumer product is made of. docs/kernels/nussbaumer.md gives their layouts.

import { nussbaumer } from '../../reference/index.ts';
import { congruent, equal } from '../expectation.ts';
import { operation, type Operation, type PlainVariant } from '../operation.ts';
import { NUSSBAUMER_STAGES, TUNED_NUSSBAUMER_STAGES } from '../variants/stages.ts';

const sourceOf = (file: string): string => `armv7m/nussbaumer/${file}.S`;

/** The variant of a whole product whose driver is `file`. */
export function nussbaumerVariant(file: string): PlainVariant {
  return { name: 'nussbaumer', cpu: 'cortex-m3', source: sourceOf(file), links: NUSSBAUMER_STAGES, constantTime: true };
}

/** The same driver with the tuned maps. */
export function tunedNussbaumerVariant(file: string): PlainVariant {
  return { ...nussbaumerVariant(file), name: 'tuned', links: TUNED_NUSSBAUMER_STAGES };
}

/** What follows from a map's name and the file that defines it. */
function described(name: string, file: string): Pick<Operation, 'id' | 'symbol' | 'picture' | 'variants'> {
  return {
    id: `nussbaumer/${name}`,
    symbol: `nussbaumer_${name.replaceAll('-', '_')}`,
    picture: 'nussbaumer',
    variants: [
      { name: 'tuned', cpu: 'cortex-m3', source: sourceOf(`${file}_tuned`), constantTime: true },
      { name: 'hks24', cpu: 'cortex-m3', source: sourceOf(file), constantTime: true },
    ],
  };
}

/** The maps that read or write a polynomial. Saber holds its coefficients in 16 bits. */
function polynomialMaps(bits: 16 | 32): Operation[] {
  const [suffix, polynomial] = bits === 16 ? ['-16bit', 'a polynomial of 16-bit words'] : ['', 'a polynomial'];
  return [
    operation<{ a: number[] }>({
      ...described(`hom-m${suffix}`, 'forward'),
      title: `Hom-M: ${polynomial} into 224 Toeplitz matrices`,
      inputs: ['a'],
      outputs: ['matrices'],
      expected: ({ a }) => ({ matrices: equal(nussbaumer.homM(a)) }),
    }),
    operation<{ a: number[] }>({
      ...described(`hom-v${suffix}`, 'forward'),
      title: `Hom-V: ${polynomial} into 224 vectors`,
      inputs: ['a'],
      outputs: ['vectors'],
      expected: ({ a }) => ({ vectors: equal(nussbaumer.homV(a)) }),
    }),
    operation<{ products: number[] }>({
      ...described(`hom-i${suffix}`, 'inverse'),
      title: `Hom-I: 224 small products back into ${polynomial}`,
      inputs: ['products'],
      outputs: ['c'],
      expected: ({ products }) => ({ c: congruent(nussbaumer.homI(products), 2 ** bits) }),
    }),
  ];
}

export default [
  ...polynomialMaps(32),
  operation<{ matrices: number[]; vectors: number[] }>({
    ...described('bihom', 'bihom'),
    title: 'BiHom: 224 Toeplitz matrices, each times its vector',
    inputs: ['matrices', 'vectors'],
    outputs: ['products'],
    expected: ({ matrices, vectors }) => ({ products: equal(nussbaumer.biHom(matrices, vectors)) }),
  }),
  operation<{ products: number[]; matrices: number[]; vectors: number[] }>({
    ...described('bihom-accumulate', 'bihom'),
    title: 'BiHom, added to earlier products',
    inputs: ['products', 'matrices', 'vectors'],
    outputs: ['products'],
    expected: ({ products, matrices, vectors }) => ({ products: equal(nussbaumer.biHom(matrices, vectors, products)) }),
  }),
  ...polynomialMaps(16),
];
