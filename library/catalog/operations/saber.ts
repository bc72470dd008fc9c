// Saber's key exchange, at each of its three sizes.

import { TwiddleError } from '../../errors.ts';
import { SABER_SETS, type SaberSet } from '../../reference/parameter-sets.ts';
import { productsInC, STRIDING_TOOM4 } from '../variants/avr.ts';
import { allEqual } from '../expectation.ts';
import {
  AVR_STAGES_3329X7681,
  AVR_TUNED_3329X7681,
  NUSSBAUMER_STAGES,
  STAGES_3329X7681,
  TUNED_NUSSBAUMER_STAGES,
} from '../variants/stages.ts';
import { operation, type Bytes, type Operation, type Variant } from '../operation.ts';
import { saber } from '../scheme-references.ts';

const ARM_KECCAK = 'armv7m/keccak/lazy_3of4.S';
const AVR_KECCAK = 'c/keccak/permute.c';
const filesOf = ({ source, links = [] }: Pick<Variant, 'source' | 'links'>): string[] => [source, ...links];

// prettier-ignore
const METHODS = [
  { name: 'tuned', cpu: 'cortex-m3', multiplier: 'NUSSBAUMER', kernels: ['armv7m/keccak/tuned.S', ...TUNED_NUSSBAUMER_STAGES] },
  { name: 'tuned', cpu: 'avr', multiplier: 'NTT', kernels: ['avr/keccak/tuned.S', 'schemes/saber/residues.c', ...AVR_TUNED_3329X7681] },
  { name: 'nussbaumer', cpu: 'cortex-m3', multiplier: 'NUSSBAUMER', kernels: [ARM_KECCAK, ...NUSSBAUMER_STAGES] },
  { name: 'ntt', cpu: 'cortex-m3', multiplier: 'NTT', kernels: [ARM_KECCAK, ...STAGES_3329X7681] },
  { name: 'ntt', cpu: 'avr', multiplier: 'NTT', kernels: [AVR_KECCAK, 'schemes/saber/residues.c', ...AVR_STAGES_3329X7681] },
  { name: 'striding-toom4', cpu: 'avr', multiplier: 'TOOM', kernels: [AVR_KECCAK, ...filesOf(STRIDING_TOOM4)] },
  { name: 'toom4-c', cpu: 'avr', multiplier: 'TOOM', kernels: [AVR_KECCAK, ...productsInC('toom4').links!] },
] as const;

const regions = ['hash', 'sample', 'forward_reused', 'forward', 'basemul', 'inverse', 'crt'];

function operationsOf([name, set]: [string, SaberSet]): Operation[] {
  const variants = METHODS.map(({ multiplier, kernels, ...method }) => ({
    ...method,
    source: 'schemes/saber/kem.c',
    links: ['schemes/sponge.c', ...kernels],
    defines: { RANK: set.l, MULTIPLIER: multiplier },
    constantTime: true,
  }));
  const described = (step: string, title: string) =>
    ({
      id: `${name.toLowerCase()}/${step}`,
      title: `${name}: ${title}`,
      symbol: `saber_${step}`,
      picture: 'scheme',
      variants,
    }) as const;
  return [
    operation<Bytes<'random'>>({
      ...described('keygen', 'key generation'),
      inputs: ['random'],
      outputs: ['pk', 'sk'],
      scheme: { regions },
      expected: ({ random }) => allEqual(saber.keygen(set, random)),
    }),
    operation<Bytes<'pk' | 'random'>>({
      ...described('encaps', 'encapsulation'),
      inputs: ['pk', 'random'],
      outputs: ['ct', 'ss'],
      scheme: { regions, seeded: (_, random) => ({ pk: saber.keygen(set, random(96)).pk }) },
      expected: ({ pk, random }) => allEqual(saber.encaps(set, pk, random)),
    }),
    operation<Bytes<'sk' | 'ct'>>({
      ...described('decaps', 'decapsulation'),
      inputs: ['sk', 'ct'],
      outputs: ['ss'],
      scheme: {
        regions,
        seeded(given, random) {
          const sk = given.sk ?? saber.keygen(set, random(96)).sk;
          return { sk, ct: saber.encaps(set, saber.publicKeyIn(set, sk), random(32)).ct };
        },
      },
      prepare: ({ sk }) => {
        if (saber.hasSmallSecret(set, sk)) return {};
        const cause = `a coefficient of its secret is more than ${set.mu / 2} in size`;
        throw new TwiddleError('input', `The input sk is not a ${name} secret key: ${cause}.`);
      },
      expected: ({ sk, ct }) => allEqual(saber.decaps(set, sk, ct)),
    }),
  ];
}

export default Object.entries(SABER_SETS).flatMap(operationsOf);
