// ML-KEM's key exchange and its checks of keys, for each of its three parameter sets.

import { TwiddleError } from '../../errors.ts';
import type { Rank } from '../../reference/ml-kem.ts';
import { ML_KEM_RANKS } from '../../reference/parameter-sets.ts';
import { allEqual } from '../expectation.ts';
import { AVR_TUNED_KYBER, KYBER_STAGES, M4_KYBER_STAGES } from '../variants/stages.ts';
import { operation, type Bytes, type Data, type Operation } from '../operation.ts';
import { mlKem } from '../scheme-references.ts';

type Random = (bytes: number) => Uint8Array;

const METHODS = [
  { name: 'tuned', cpu: 'cortex-m3', kernels: ['armv7m/keccak/tuned.S', ...KYBER_STAGES] },
  { name: 'tuned', cpu: 'cortex-m4', kernels: ['armv7m/keccak/tuned.S', ...M4_KYBER_STAGES] },
  { name: 'haz24', cpu: 'cortex-m4', kernels: ['armv7m/keccak/lazy_3of4.S', ...M4_KYBER_STAGES] },
  { name: 'haz24-baseline-keccak', cpu: 'cortex-m4', kernels: ['armv7m/keccak/baseline.S', ...M4_KYBER_STAGES] },
  { name: 'tuned', cpu: 'avr', kernels: ['avr/keccak/tuned.S', ...AVR_TUNED_KYBER] },
] as const;

const regions = ['hash', 'sample', 'forward', 'precompute', 'basemul', 'inverse'];

function described(
  rank: Rank,
  step: string,
  title: string,
): Pick<Operation, 'id' | 'title' | 'symbol' | 'picture' | 'variants'> {
  return {
    id: `ml-kem-${256 * rank}/${step}`,
    title: `ML-KEM-${256 * rank}: ${title}`,
    symbol: `ml_kem_${step.replace('-', '_')}`,
    picture: 'scheme',
    variants: METHODS.map(({ kernels, ...method }) => ({
      ...method,
      source: 'schemes/ml-kem/kem.c',
      links: ['schemes/sponge.c', ...kernels],
      defines: { RANK: rank },
      constantTime: true,
    })),
  };
}

const seededKeys = (rank: Rank, random: Random): Bytes<'ek' | 'dk'> => mlKem.keygen(rank, random(32), random(32));

/** The standard forbids using a key that fails its check. A key is checked once, so that is not counted. */
function refuse(key: string, section: string, cause: string): never {
  throw new TwiddleError('input', `The input ${key} fails the check of FIPS 203, section ${section}: ${cause}.`);
}

const checkEk = (ek: Uint8Array): Data =>
  mlKem.isValidEk(ek) ? {} : refuse('ek', '7.2', 'it has a coefficient of 3329 or more');

const checkDk = (rank: Rank, dk: Uint8Array): Data =>
  mlKem.isValidDk(rank, dk) ? {} : refuse('dk', '7.3', 'the hash in it is not that of the ek in it');

function exchange(rank: Rank): Operation[] {
  return [
    operation<Bytes<'d' | 'z'>>({
      ...described(rank, 'keygen', 'key generation'),
      inputs: ['d', 'z'],
      outputs: ['ek', 'dk'],
      scheme: { regions },
      expected: ({ d, z }) => allEqual(mlKem.keygen(rank, d, z)),
    }),
    operation<Bytes<'ek' | 'm'>>({
      ...described(rank, 'encaps', 'encapsulation'),
      inputs: ['ek', 'm'],
      outputs: ['c', 'k'],
      scheme: { regions, seeded: (_, random) => seededKeys(rank, random) },
      prepare: ({ ek }) => checkEk(ek),
      expected: ({ ek, m }) => allEqual(mlKem.encaps(rank, ek, m)),
    }),
    operation<Bytes<'dk' | 'c'>>({
      ...described(rank, 'decaps', 'decapsulation'),
      inputs: ['dk', 'c'],
      outputs: ['k'],
      scheme: {
        regions,
        seeded(given, random) {
          const dk = given.dk ?? seededKeys(rank, random).dk;
          const ek = mlKem.ekIn(rank, dk);
          // The check of dk does not look into its ek. Without a good one, any bytes will do.
          return mlKem.isValidEk(ek) ? { dk, c: mlKem.encaps(rank, ek, random(32)).c } : { dk };
        },
      },
      prepare: ({ dk }) => checkDk(rank, dk),
      expected: ({ dk, c }) => allEqual(mlKem.decaps(rank, dk, c)),
    }),
  ];
}

function keyCheck(rank: Rank, key: 'ek' | 'dk', isValid: (key: Uint8Array) => boolean): Operation {
  return operation<Bytes<'ek' | 'dk'>>({
    ...described(rank, `check-${key}`, `checking ${key === 'ek' ? 'an encapsulation' : 'a decapsulation'} key`),
    inputs: [key],
    outputs: ['valid'],
    scheme: { regions, seeded: (_, random) => seededKeys(rank, random) },
    interpret: ({ valid }) => ({ valid: valid !== 0 }),
    expected: (inputs) => allEqual({ valid: isValid(inputs[key]) }),
  });
}

export default ML_KEM_RANKS.flatMap((rank) => [
  ...exchange(rank),
  keyCheck(rank, 'ek', (ek) => mlKem.isValidEk(ek)),
  keyCheck(rank, 'dk', (dk) => mlKem.isValidDk(rank, dk)),
]);
