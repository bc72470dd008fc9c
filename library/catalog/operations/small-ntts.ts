// The transforms modulo primes that fit 16 bits: forward, the product of two transformed polynomials, and inverse.

import { modular, ntt, polynomial } from '../../reference/index.ts';
import { nttInC, smallNttInC } from '../variants/avr.ts';
import { congruent, type Expectation } from '../expectation.ts';
import { operation, type Operation, type PlainVariant } from '../operation.ts';

type Lines = readonly PlainVariant[];

/** A variant's `constants` give the `scale` that its product or inverse carries. */
type Variants = Readonly<Record<'ntt' | 'basemul' | 'intt', Lines> & { accumulate?: Lines }>;

/** What each kind of reduction divides by. */
const PLANTARD_R = -(2 ** 32);
const MONTGOMERY_R = 2 ** 16;
const BYTEWISE_R = -(2 ** 24);

const times = (factor: number, q: number) => ({ scale: modular.mod(factor, q) });
const dividedBy = (divisor: number, q: number) => ({ scale: modular.inverse(divisor, q) });

// prettier-ignore
const KYBER: Variants = {
  ntt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/ntt_plantard_3329.S', constantTime: true },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_ntt_plantard_3329.S', constantTime: true },
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/ntt_montgomery_3329.S', constantTime: true },
    { name: 'tuned', cpu: 'avr', source: 'avr/ntt16/kyber_ntt_tuned.S', constantTime: true },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/kyber_barrett.S', constantTime: true },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/kyber_montgomery.S', constantTime: true },
    nttInC('kyber', 'barrett'),
    nttInC('kyber', 'montgomery'),
  ],
  basemul: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/basemul_plantard_3329.S', constantTime: true, constants: dividedBy(PLANTARD_R, 3329) },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_basemul_plantard_3329.S', constantTime: true, constants: dividedBy(PLANTARD_R, 3329) },
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/basemul_montgomery_3329.S', constantTime: true, constants: dividedBy(MONTGOMERY_R, 3329) },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/kyber_montgomery.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 3329) },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/kyber_barrett.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 3329) },
    { ...nttInC('kyber', 'barrett'), constants: dividedBy(MONTGOMERY_R, 3329) },
    { ...nttInC('kyber', 'montgomery'), constants: dividedBy(MONTGOMERY_R, 3329) },
  ],
  accumulate: [
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/kyber_montgomery.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 3329) },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/kyber_barrett.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 3329) },
  ],
  intt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/intt_plantard_3329.S', constantTime: true, constants: times(PLANTARD_R, 3329) },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_intt_plantard_3329.S', constantTime: true, constants: times(PLANTARD_R, 3329) },
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/intt_montgomery_3329.S', constantTime: true, constants: times(MONTGOMERY_R, 3329) },
    { name: 'tuned', cpu: 'avr', source: 'avr/ntt16/kyber_intt_tuned.S', constantTime: true, constants: times(BYTEWISE_R, 3329) },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/kyber_barrett.S', constantTime: true, constants: times(BYTEWISE_R, 3329) },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/kyber_montgomery.S', constantTime: true, constants: times(BYTEWISE_R, 3329) },
    { ...nttInC('kyber', 'barrett'), constants: times(MONTGOMERY_R, 3329) },
    { ...nttInC('kyber', 'montgomery'), constants: times(MONTGOMERY_R, 3329) },
  ],
};

// prettier-ignore
const FNT_257: Variants = {
  ntt: [
    { name: 'tuned', cpu: 'cortex-m3', source: 'armv7m/fnt/ntt_tuned.S', constantTime: true },
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/ntt.S', constantTime: true },
    { name: 'ahks22', cpu: 'cortex-m4', source: 'armv7m/fnt/m4_ntt.S', constantTime: true },
    { name: 'hks24', cpu: 'avr', source: 'avr/ntt16/fnt257.S', constantTime: true },
    smallNttInC('fnt257'),
  ],
  basemul: [
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/basemul.S', constantTime: true, constants: { scale: 1 } },
    { name: 'ahks22', cpu: 'cortex-m4', source: 'armv7m/fnt/m4_basemul.S', constantTime: true, constants: { scale: 1 } },
    { name: 'hks24', cpu: 'avr', source: 'avr/ntt16/fnt257.S', constantTime: true, constants: dividedBy(-1, 257) },
    { ...smallNttInC('fnt257'), constants: dividedBy(MONTGOMERY_R, 257) },
  ],
  intt: [
    { name: 'hks24', cpu: 'cortex-m3', source: 'armv7m/fnt/intt.S', constantTime: true, constants: { scale: 1 } },
    { name: 'ahks22', cpu: 'cortex-m4', source: 'armv7m/fnt/m4_intt.S', constantTime: true, constants: { scale: 1 } },
    { name: 'hks24', cpu: 'avr', source: 'avr/ntt16/fnt257.S', constantTime: true, constants: times(-1, 257) },
    { ...smallNttInC('fnt257'), constants: times(MONTGOMERY_R, 257) },
  ],
};

// prettier-ignore
const NTT_769: Variants = {
  ntt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/ntt_plantard_769.S', constantTime: true },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_ntt_plantard_769.S', constantTime: true },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/ntt769.S', constantTime: true },
    smallNttInC('ntt769'),
  ],
  basemul: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/basemul_plantard_769.S', constantTime: true, constants: dividedBy(PLANTARD_R, 769) },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_basemul_plantard_769.S', constantTime: true, constants: dividedBy(PLANTARD_R, 769) },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/ntt769.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 769) },
    { ...smallNttInC('ntt769'), constants: dividedBy(MONTGOMERY_R, 769) },
  ],
  intt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/intt_plantard_769.S', constantTime: true, constants: times(PLANTARD_R, 769) },
    { name: 'plantard', cpu: 'cortex-m4', source: 'armv7m/ntt16/m4_intt_plantard_769.S', constantTime: true, constants: times(PLANTARD_R, 769) },
    { name: 'montgomery', cpu: 'avr', source: 'avr/ntt16/ntt769.S', constantTime: true, constants: times(BYTEWISE_R, 769) },
    { ...smallNttInC('ntt769'), constants: times(MONTGOMERY_R, 769) },
  ],
};

// prettier-ignore
const NTT_7681: Variants = {
  ntt: [
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/ntt_montgomery_7681.S', constantTime: true },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/ntt7681.S', constantTime: true },
  ],
  basemul: [
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/basemul_montgomery_7681.S', constantTime: true, constants: dividedBy(MONTGOMERY_R, 7681) },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/ntt7681.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 7681) },
  ],
  accumulate: [
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/ntt7681.S', constantTime: true, constants: dividedBy(BYTEWISE_R, 7681) },
  ],
  intt: [
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/intt_montgomery_7681.S', constantTime: true, constants: times(MONTGOMERY_R, 7681) },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/ntt7681.S', constantTime: true, constants: times(BYTEWISE_R, 7681) },
  ],
};

function transforms(subject: string, name: string, ring: ntt.Ring, variants: Variants): Operation[] {
  const modQ = (values: readonly number[]): Expectation => congruent(values, ring.q);
  const scaled = (values: readonly number[], scale: number): number[] => polynomial.scaled(values, scale, ring.q);
  const named = (part: keyof Variants, id: string = part) => ({
    id: `${subject}/${id}`,
    symbol: `${subject}_${id.replace('-', '_')}`,
    modulus: ring.q,
    variants: variants[part] ?? [],
  });
  return [
    operation<{ a: number[] }>({
      ...named('ntt'),
      title: name,
      picture: 'butterflies',
      inputs: ['a'],
      outputs: ['a'],
      expected: ({ a }) => ({ a: modQ(ntt.forward(ring, a)) }),
    }),
    operation<{ a: number[]; b: number[] }>({
      ...named('basemul'),
      title: `${name}: the product of two transformed polynomials`,
      picture: 'stages',
      inputs: ['a', 'b'],
      outputs: ['c', 'scale'],
      expected: ({ a, b }, { scale }) => ({ c: modQ(scaled(ntt.baseProduct(ring, a, b), scale!)) }),
    }),
    operation<{ c: number[]; a: number[]; b: number[] }>({
      ...named('accumulate', 'basemul-accumulate'),
      title: `${name}: the product of two transformed polynomials, added to a third`,
      picture: 'stages',
      inputs: ['c', 'a', 'b'],
      outputs: ['c', 'scale'],
      expected: ({ c, a, b }, { scale }) => ({
        c: modQ(polynomial.sum([c, scaled(ntt.baseProduct(ring, a, b), scale!)])),
      }),
    }),
    operation<{ a: number[] }>({
      ...named('intt'),
      title: `${name}, inverted`,
      picture: 'butterflies',
      inputs: ['a'],
      outputs: ['a', 'scale'],
      expected: ({ a }, { scale }) => ({ a: modQ(scaled(ntt.backward(ring, a), scale!)) }),
    }),
  ];
}

export default [
  ...transforms('kyber', 'Kyber’s NTT', ntt.KYBER, KYBER),
  ...transforms('fnt257', 'The Fermat number transform modulo 257', ntt.RING_257, FNT_257),
  ...transforms('ntt769', 'The NTT modulo 769', ntt.RING_769, NTT_769),
  ...transforms('ntt7681', 'The NTT modulo 7681', ntt.RING_7681, NTT_7681),
];
