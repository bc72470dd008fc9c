// Which tuned entry is compared with which paper's variant and published figure, and how much it must gain.

import type { Cpu } from '../../emulator/boards.ts';
import type { Figure } from '../../library/papers/index.ts';
import { LEVELS } from '../../library/papers/recipes/signatures.ts';

export interface Comparison {
  readonly cpu: Cpu;
  readonly operation: string;
  /** The fastest constant-time variant that follows a paper, if the CPU has one. */
  readonly paperVariant?: string;
  readonly variant?: string;
  /** Its paper, table, subject and operation, and a part of its implementation. */
  readonly figure?: readonly [Figure['paper'], string, string, string, string];
  /** Of ML-DSA. */
  readonly level?: (typeof LEVELS)['dilithium2'];
  /** The least that the reference's cycles may be, over the tuned ones. */
  readonly leastSpeedUp?: number;
  readonly mostCycles?: number;
}

type Case = Omit<Comparison, 'cpu'>;

const on = (cpu: Cpu, cases: readonly Case[]): Comparison[] => cases.map((each) => ({ cpu, ...each }));
const fewer = (percent: number): number => 100 / (100 - percent);

const KEM_STEPS = ['keygen', 'encaps', 'decaps'];
const OWN = 'this work';

function signatures(
  [paper, table, implementation]: readonly [Figure['paper'], string, string],
  leastSpeedUp?: (scheme: string, step: string) => number,
): Case[] {
  return Object.entries(LEVELS).flatMap(([subject, level]) =>
    ['keygen', 'sign', 'verify'].map((step) => ({
      operation: `${level.scheme}/${step}`,
      paperVariant: paper,
      figure: [paper, table, subject, step, implementation],
      level,
      leastSpeedUp: leastSpeedUp?.(level.scheme, step),
    })),
  );
}

const sabers = (paperVariant: string, table: string, implementation: string, leastSpeedUp: number): Case[] =>
  ['lightsaber', 'saber', 'firesaber'].flatMap((subject) =>
    KEM_STEPS.map((step) => ({
      operation: `${subject}/${step}`,
      paperVariant,
      figure: ['hks24', table, subject, step, implementation],
      leastSpeedUp,
    })),
  );

const mlKems = (hasPaper: boolean): Case[] =>
  [512, 768, 1024].flatMap((size) =>
    KEM_STEPS.map((step) => ({
      operation: `ml-kem-${size}/${step}`,
      ...(hasPaper && { paperVariant: 'haz24', figure: ['haz24', '6', `kyber${size}`, step, OWN] }),
    })),
  );

const avrTransform = (subject: string, step: string, mostCycles?: number): Case => ({
  operation: `${subject}/${step}`,
  paperVariant: subject === 'kyber' ? 'barrett' : 'barrett-ct',
  figure: ['hks24', subject === 'kyber' ? '24' : '25', `${subject} ntt`, step, 'barrett asm'],
  mostCycles,
});

const m3Transform = (step: string, mostCycles: number): Case => ({
  operation: `dilithium/${step}`,
  paperVariant: 'barrett-ct',
  figure: ['hks24', '9', 'dilithium ntt', `${step} constant-time`, OWN],
  mostCycles,
});

const ARM_KECCAK: Case = {
  operation: 'keccak/permute',
  paperVariant: 'lazy',
  figure: ['haz24', '2', 'keccak-p[1600,24]', 'permutation', '4/4'],
};

export const COMPARISONS: readonly Comparison[] = [
  ...on('avr', [
    avrTransform('dilithium', 'ntt', 100_000),
    { ...avrTransform('dilithium', 'ntt'), variant: 'compact' },
    avrTransform('dilithium', 'intt', 115_000),
    { ...avrTransform('dilithium', 'intt'), variant: 'compact' },
    avrTransform('kyber', 'ntt', 36_000),
    avrTransform('kyber', 'intt', 46_000),
    { operation: 'keccak/permute', paperVariant: 'baseline', mostCycles: 82_000 },
    ...signatures(['hks24', '28', 'barrett asm'], (scheme) => (scheme === 'ml-dsa-44' ? 3 : 2.5)),
    ...sabers('ntt', '32', 'two 16-bit ntts', 2),
    ...mlKems(false),
  ]),
  ...on('cortex-m3', [
    m3Transform('ntt', 14_400),
    m3Transform('intt', 17_200),
    {
      operation: 'fnt257/ntt',
      paperVariant: 'hks24',
      figure: ['hks24', '10', 'fnt q=257', 'ntt', OWN],
      leastSpeedUp: fewer(3),
    },
    {
      operation: 'polymul/multiply',
      paperVariant: 'nussbaumer',
      figure: ['hks24', '11', '32-bit polymul', 'total', 'nussbaumer'],
      leastSpeedUp: fewer(3),
    },
    ARM_KECCAK,
    ...signatures(['hks24', '15', OWN], (scheme, step) =>
      scheme === 'ml-dsa-44' ? fewer(step === 'verify' ? 5 : 8) : fewer(3),
    ),
    ...sabers('nussbaumer', '20', OWN, fewer(3)),
    ...mlKems(false),
  ]),
  ...on('cortex-m4', [ARM_KECCAK, ...signatures(['haz24', '6', OWN]), ...mlKems(true)]),
];
