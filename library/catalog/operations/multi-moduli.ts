// The ends of a product modulo two primes: a transform modulo each, and the way back to the integers.
// A polynomial's two sets of residues lie end to end.

import { modular, ntt, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { STAGES_769X3329, SIX_LAYERS } from '../variants/stages.ts';
import { operation, type InputShape, type Operation, type PlainVariant } from '../operation.ts';

type Variants = Readonly<Record<'ntt' | 'crt', readonly PlainVariant[]>>;

const THIRTEEN_BITS = { bounds: { low: -4096n, high: 4095n } };

// prettier-ignore
const NTT_769X3329: Variants = {
  ntt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/forward_769x3329.S', links: STAGES_769X3329, constantTime: true },
  ],
  crt: [
    { name: 'plantard', cpu: 'cortex-m3', source: 'armv7m/ntt16/crt_plantard.S', constantTime: true },
  ],
};

// prettier-ignore
const NTT_3329X7681: Variants = {
  ntt: [
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/stages_3329x7681.S', links: SIX_LAYERS, constantTime: true },
  ],
  crt: [
    { name: 'montgomery', cpu: 'cortex-m3', source: 'armv7m/ntt16/crt_montgomery.S', constantTime: true },
    { name: 'barrett', cpu: 'avr', source: 'avr/ntt16/crt.S', constantTime: true },
  ],
};

const halves = (residues: unknown) => polynomial.split(residues as number[], 256) as [number[], number[]];

/** Where a kernel reads only some bits of a coefficient, `shape` keeps the input to those. */
function ends(ring0: ntt.Ring, ring1: ntt.Ring, variants: Variants, shape?: Partial<InputShape>): Operation[] {
  const [q0, q1] = [ring0.q, ring1.q];
  const subject = `ntt${q0}x${q1}`;
  // Each is 1 modulo one prime and 0 modulo the other.
  const [unit0, unit1] = [q1 * modular.inverse(q1, q0), q0 * modular.inverse(q0, q1)];
  return [
    operation<{ a: number[] }>({
      id: `${subject}/ntt`,
      title: `The NTTs modulo ${q0} and ${q1}, of ${ring0.layers} layers each`,
      symbol: `${subject}_forward`,
      picture: 'butterflies',
      inputs: ['a'],
      outputs: ['a0', 'a1'],
      shapes: { a: shape },
      interpret: ({ residues }) => ({ a0: halves(residues)[0], a1: halves(residues)[1] }),
      expected: ({ a }) => ({ a0: congruent(ntt.forward(ring0, a), q0), a1: congruent(ntt.forward(ring1, a), q1) }),
      variants: variants.ntt,
    }),
    operation<{ residues: number[] }>({
      id: `${subject}/crt`,
      title: `The Chinese remainder theorem for ${q0} and ${q1}`,
      symbol: `${subject}_crt`,
      picture: 'stages',
      modulus: q0 * q1,
      inputs: ['residues'],
      outputs: ['u'],
      expected: ({ residues }) => {
        const [u0, u1] = halves(residues);
        const combined = u0.map((residue, index) => residue * unit0 + u1[index]! * unit1);
        return { u: congruent(combined, q0 * q1) };
      },
      variants: variants.crt,
    }),
  ];
}

/** The low bits depend on which representative is meant: it is Garner's, whose multiple of q0 is nearest to zero. */
function lowBitsOfCrt(q0: number, q1: number, variants: Variants['crt']): Operation {
  return operation<{ residues: number[] }>({
    id: `ntt${q0}x${q1}/crt-low`,
    title: `The Chinese remainder theorem for ${q0} and ${q1}, to 16 bits`,
    symbol: `ntt${q0}x${q1}_crt_low`,
    picture: 'stages',
    modulus: 2 ** 16,
    inputs: ['residues'],
    outputs: ['u'],
    expected: ({ residues }) => {
      const [u0, u1] = halves(residues);
      const factor = modular.inverse(q0, q1);
      const combined = u0.map((residue, index) => residue + q0 * modular.centred((u1[index]! - residue) * factor, q1));
      return { u: congruent(combined, 2 ** 16) };
    },
    variants,
  });
}

export default [
  ...ends(ntt.RING_769, ntt.KYBER, NTT_769X3329),
  ...ends(ntt.stoppedAfter(6, ntt.KYBER), ntt.stoppedAfter(6, ntt.RING_7681), NTT_3329X7681, THIRTEEN_BITS),
  lowBitsOfCrt(3329, 7681, [{ name: 'barrett', cpu: 'avr', source: 'avr/ntt16/crt.S', constantTime: true }]),
];
