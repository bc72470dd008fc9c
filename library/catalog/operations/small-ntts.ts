// The transforms modulo primes that fit 16 bits: forward, the product of two transformed polynomials, and inverse.

import { modular, ntt } from '../../reference/index.ts';
import { congruent, type Expectation } from '../expectation.ts';
import { operation, type Operation, type Variant } from '../operation.ts';

/** A variant's `constants` give the `scale` that its product or inverse carries. */
type Variants = Readonly<Record<'ntt' | 'basemul' | 'intt', readonly Omit<Variant, 'prepare'>[]>>;

// prettier-ignore
const KYBER: Variants = {
  ntt: [
  ],
  basemul: [
  ],
  intt: [
  ],
};

// prettier-ignore
const FNT_257: Variants = {
  ntt: [
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/ntt.S', constantTime: true },
  ],
  basemul: [
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/basemul.S', constantTime: true, constants: { scale: 1 } },
  ],
  intt: [
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/intt.S', constantTime: true, constants: { scale: 1 } },
  ],
};

// prettier-ignore
const NTT_769: Variants = {
  ntt: [
  ],
  basemul: [
  ],
  intt: [
  ],
};

// prettier-ignore
const NTT_7681: Variants = {
  ntt: [
  ],
  basemul: [
  ],
  intt: [
  ],
};

function transforms(subject: string, name: string, ring: ntt.Ring, variants: Variants): Operation[] {
  const scaled = (values: readonly number[], scale: number): Expectation =>
    congruent(
      values.map((value) => modular.multiply(value, scale, ring.q)),
      ring.q,
    );
  const named = (part: keyof Variants) => ({
    id: `${subject}/${part}`,
    symbol: `${subject}_${part}`,
    modulus: ring.q,
    variants: variants[part],
  });
  return [
    operation<{ a: number[] }>({
      ...named('ntt'),
      title: name,
      picture: 'butterflies',
      inputs: ['a'],
      outputs: ['a'],
      expected: ({ a }) => ({ a: congruent(ntt.forward(ring, a), ring.q) }),
    }),
    operation<{ a: number[]; b: number[] }>({
      ...named('basemul'),
      title: `${name}: the product of two transformed polynomials`,
      picture: 'stages',
      inputs: ['a', 'b'],
      outputs: ['c', 'scale'],
      expected: ({ a, b }, { scale }) => ({ c: scaled(ntt.baseProduct(ring, a, b), scale!) }),
    }),
    operation<{ a: number[] }>({
      ...named('intt'),
      title: `${name}, inverted`,
      picture: 'butterflies',
      inputs: ['a'],
      outputs: ['a', 'scale'],
      expected: ({ a }, { scale }) => ({ a: scaled(ntt.backward(ring, a), scale!) }),
    }),
  ];
}

export default [
  ...transforms('kyber', 'Kyber’s NTT', ntt.KYBER, KYBER),
  ...transforms('fnt257', 'The Fermat number transform modulo 257', ntt.RING_257, FNT_257),
  ...transforms('ntt769', 'The NTT modulo 769', ntt.RING_769, NTT_769),
  ...transforms('ntt7681', 'The NTT modulo 7681', ntt.RING_7681, NTT_7681),
];
