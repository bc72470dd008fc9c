// The variants of ML-DSA. Each is a choice of kernels and of a memory strategy for native/schemes/ml-dsa/.
// The catalog's entries and the objects that `npm run rebuild` compiles both follow from this list.

import type { Cpu } from '../../../emulator/boards.ts';
import type { Defines } from '../builds.ts';
import {
  M4_STAGES_769,
  NUSSBAUMER_STAGES,
  STAGES_257,
  STAGES_769,
  STAGES_769X3329,
  TUNED_NUSSBAUMER_STAGES,
} from './stages.ts';
import type { PlainVariant } from '../operation.ts';

export const ML_DSA_LEVELS = [44, 65, 87] as const;
export const ML_DSA_OPERATIONS = ['keygen', 'sign', 'verify'] as const;

export type MlDsaLevel = (typeof ML_DSA_LEVELS)[number];
export type MlDsaOperation = (typeof ML_DSA_OPERATIONS)[number];

/** A way to multiply by the challenge: its name in challenge.h, and its kernels' files. */
type Method = readonly [name: string, files: readonly string[]];

interface Design {
  readonly name: string;
  readonly cpu: Cpu;
  readonly levels?: readonly MlDsaLevel[];
  /** The permutation's file, and any others that all three operations link. */
  readonly common: readonly string[];
  /** The files of the kernels modulo q. */
  readonly ring: readonly string[];
  /** In their place for verification, which has no secret. */
  readonly publicRing?: readonly string[];
  /** How the matrix is multiplied, as matrix.h describes. */
  readonly product: 'BY_ROWS' | 'BY_ENTRIES' | 'BY_COLUMNS' | 'BY_PACKED_COLUMNS';
  /** The levels at which a signer keeps the matrix from one attempt to the next. */
  readonly keepsMatrix?: readonly MlDsaLevel[];
  /** Those at which it keeps it at three bytes a coefficient. */
  readonly packsMatrix?: readonly MlDsaLevel[];
  /** For c s1 and c s2, and for c t0. By default, the ring's own transform. */
  readonly secrets?: Partial<Record<MlDsaLevel, Method>>;
  readonly t0?: Partial<Record<MlDsaLevel, Method>>;
  readonly leaks?: boolean;
}

const arm = (...names: string[]): string[] => names.map((name) => `armv7m/dilithium/${name}.S`);
const armKeccak = (name: string): string[] => [`armv7m/keccak/${name}.S`];
const everyLevel = (method: Method): Design['secrets'] => ({ 44: method, 65: method, 87: method });

const m3Ring = (method: string, time: string): string[] =>
  arm(`ntt_${method}_${time}`, `intt_${method}_${time}`, `pointwise_montgomery_${time}`, 'reduce');
const M3_BARRETT = { ring: m3Ring('barrett', 'ct'), publicRing: m3Ring('barrett', 'vt') };
const M3_FERMAT: Method = ['fnt257', STAGES_257];
const M3_769: Method = ['ntt769', STAGES_769];
const M3_TWO_PRIMES: Method = ['ntt769x3329', STAGES_769X3329];
const M3_NUSSBAUMER: Method = ['nussbaumer', NUSSBAUMER_STAGES];

const TUNED_NUSSBAUMER: Method = ['nussbaumer', TUNED_NUSSBAUMER_STAGES];
const TUNED_FERMAT: Method = ['fnt257', ['ntt_tuned', 'basemul', 'intt'].map((name) => `armv7m/fnt/${name}.S`)];
const M3_SPARSE: Method = ['sparse', ['armv7m/ml-dsa/windows.S']];
const M3_TUNED_RING = arm('ntt_tuned', 'intt_tuned', 'pointwise_tuned', 'reduce');
const ARM_TUNED = { name: 'tuned', common: [...armKeccak('tuned'), 'armv7m/ml-dsa/sample_entry.S'] };

const HAZ24_M4 = {
  cpu: 'cortex-m4',
  ring: arm('m4_ntt_montgomery', 'm4_intt_montgomery', 'm4_pointwise', 'reduce'),
  product: 'BY_ENTRIES',
  keepsMatrix: ML_DSA_LEVELS,
  secrets: everyLevel(['ntt769', M4_STAGES_769]),
} as const;

const REDUCE_IN_C = 'c/ntt/dilithium_reduce.c';
const BARRETT_IN_C = ['c/ntt/dilithium_barrett.c', REDUCE_IN_C];
const AVR = { cpu: 'avr', common: ['c/keccak/permute.c'], product: 'BY_PACKED_COLUMNS' } as const;
const AVR_BARRETT = [...['ntt', 'intt', 'pointwise'].map((name) => `avr/dilithium/${name}_barrett_ct.S`), REDUCE_IN_C];

/** c s1 and c s2 reach 196 at level 65, which is too much for 257. */
const smallPrimes = (fermat: Method, other: Method): Design['secrets'] => ({ 44: fermat, 65: other, 87: fermat });

/** On each CPU the fastest comes first. */
const DESIGNS: readonly Design[] = [
  {
    ...ARM_TUNED,
    cpu: 'cortex-m3',
    ring: [...M3_TUNED_RING, ...arm('row_product_tuned')],
    publicRing: [...M3_TUNED_RING, ...arm('row_product_vt')],
    product: 'BY_ROWS',
    keepsMatrix: [44, 65],
    packsMatrix: [87],
    // Level 87's 60 windows take longer than a transform, and Nussbaumer would leave little RAM for a message.
    secrets: { 44: M3_SPARSE, 65: M3_SPARSE, 87: TUNED_FERMAT },
    t0: { 44: TUNED_NUSSBAUMER, 65: TUNED_NUSSBAUMER },
  },
  {
    name: 'hks24',
    cpu: 'cortex-m3',
    common: armKeccak('lazy_3of4'),
    ring: [...M3_BARRETT.ring, ...arm('row_product_ct')],
    publicRing: [...M3_BARRETT.publicRing, ...arm('row_product_vt')],
    product: 'BY_ROWS',
    keepsMatrix: [44, 65],
    secrets: smallPrimes(M3_FERMAT, M3_769),
    t0: { 44: M3_NUSSBAUMER, 87: M3_TWO_PRIMES },
  },
  {
    name: 'haz24',
    cpu: 'cortex-m3',
    common: armKeccak('lazy_3of4'),
    ring: m3Ring('montgomery', 'ct'),
    publicRing: m3Ring('montgomery', 'vt'),
    product: 'BY_ENTRIES',
    keepsMatrix: [44, 65],
    secrets: everyLevel(M3_769),
    t0: everyLevel(M3_TWO_PRIMES),
  },
  {
    name: 'hks23',
    cpu: 'cortex-m3',
    levels: [44, 65],
    common: armKeccak('baseline'),
    ...M3_BARRETT,
    product: 'BY_ENTRIES',
    keepsMatrix: [44, 65],
  },
  { name: 'stack', cpu: 'cortex-m3', common: armKeccak('baseline'), ...M3_BARRETT, product: 'BY_COLUMNS' },
  { name: 'stack-c', cpu: 'cortex-m3', common: armKeccak('baseline'), ring: BARRETT_IN_C, product: 'BY_COLUMNS' },

  { ...ARM_TUNED, ...HAZ24_M4 },
  { name: 'haz24', common: armKeccak('lazy_3of4'), ...HAZ24_M4 },
  { name: 'haz24-baseline-keccak', common: armKeccak('baseline'), ...HAZ24_M4 },

  {
    name: 'tuned',
    ...AVR,
    common: ['avr/keccak/tuned.S', 'avr/ml-dsa/candidates.S'],
    ring: [...['ntt_compact', 'intt_compact', 'pointwise_tuned'].map((name) => `avr/dilithium/${name}.S`), REDUCE_IN_C],
    secrets: everyLevel(['sparse', ['avr/ml-dsa/windows.S']]),
    t0: everyLevel(['sparse_wide', ['avr/ml-dsa/windows.S']]),
  },
  {
    name: 'hks24',
    ...AVR,
    ring: AVR_BARRETT,
    secrets: smallPrimes(['fnt257', ['avr/ntt16/fnt257.S']], ['ntt769', ['avr/ntt16/ntt769.S']]),
  },
  { name: 'hks23', ...AVR, ring: AVR_BARRETT },
  {
    name: 'hks24-c',
    ...AVR,
    ring: BARRETT_IN_C,
    secrets: smallPrimes(['fnt257', ['c/ntt/fnt257.c']], ['ntt769', ['c/ntt/ntt769.c']]),
  },
  { name: 'hks23-c', ...AVR, ring: BARRETT_IN_C },
  { name: 'montgomery-c', ...AVR, ring: ['c/ntt/dilithium_montgomery.c', REDUCE_IN_C], leaks: true },
];

const WIDE: Method = ['wide', []];

/** The macros that each file of native/schemes/ml-dsa/ depends on. */
const MACROS: Readonly<Record<string, readonly string[]>> = {
  keygen: ['LEVEL', 'PRODUCT', 'TUNED', 'STREAMED'],
  sign: ['LEVEL', 'PRODUCT', 'STREAMED', 'MATRIX', 'SECRET_METHOD', 'T0_METHOD'],
  verify: ['LEVEL', 'PRODUCT', 'STREAMED'],
  sampling: ['LEVEL', 'TUNED'],
  packing: ['LEVEL', 'TUNED'],
  rounding: ['LEVEL', 'LOW_BYTES', 'TUNED'],
  polynomial: [],
};

/** Their loops are so short that on Arm the branch is a third of each. */
const UNROLLED = ['sampling', 'rounding', 'polynomial'];

function armFlags(name: string, { TUNED }: Defines): string[] {
  // Scheduling before registers are allocated makes gcc spill in a long, straight loop.
  if (TUNED && name === 'packing') return ['-fno-schedule-insns'];
  return UNROLLED.includes(name) ? ['-funroll-loops'] : [];
}

const sourceOf = (name: string): string => `schemes/ml-dsa/${name}.c`;
const hasLevel = ({ levels }: Design, level: MlDsaLevel): boolean => levels?.includes(level) ?? true;

function matrixOf({ keepsMatrix, packsMatrix }: Design, level: MlDsaLevel): string {
  if (packsMatrix?.includes(level)) return 'PACKED';
  return keepsMatrix?.includes(level) ? 'KEPT' : 'SAMPLED';
}

function definesOf(design: Design, level: MlDsaLevel): Defines {
  const { name, product, secrets, t0 } = design;
  const [isTuned, isPacked] = [name === 'tuned', product === 'BY_PACKED_COLUMNS'];
  return {
    LEVEL: level,
    PRODUCT: product,
    MATRIX: matrixOf(design, level),
    SECRET_METHOD: (secrets?.[level] ?? WIDE)[0],
    T0_METHOD: (t0?.[level] ?? WIDE)[0],
    LOW_BYTES: isPacked ? 3 : 4,
    // The others have neither macro. These designs come first, so each variant finds its own build.
    ...(isTuned && { TUNED: 1 }),
    ...(isTuned && isPacked && { STREAMED: 1 }),
  };
}

function linksOf(design: Design, level: MlDsaLevel, operation: MlDsaOperation): string[] {
  const { common, ring, publicRing = ring, secrets, t0 } = design;
  const kernels = {
    keygen: ring,
    sign: [...ring, ...(secrets?.[level] ?? WIDE)[1], ...(t0?.[level] ?? WIDE)[1]],
    verify: publicRing,
  };
  const shared = ['sampling', 'packing', 'rounding', 'polynomial'].map(sourceOf);
  return [...new Set([...shared, 'schemes/sponge.c', ...common, ...kernels[operation]])];
}

export function mlDsaVariants(level: MlDsaLevel, operation: MlDsaOperation): PlainVariant[] {
  return DESIGNS.filter((design) => hasLevel(design, level)).map((design) => ({
    name: design.name,
    cpu: design.cpu,
    source: sourceOf(operation),
    links: linksOf(design, level, operation),
    defines: definesOf(design, level),
    constantTime: operation === 'verify' || !design.leaks,
  }));
}

/** Each C file, with the different sets of macros that the variants on `cpu` compile it with. */
export function mlDsaObjects(cpu: Cpu): { sources: string[]; defines: Defines[]; flags: string[] }[] {
  const all = DESIGNS.filter((design) => design.cpu === cpu).flatMap((design) =>
    ML_DSA_LEVELS.filter((level) => hasLevel(design, level)).map((level) => definesOf(design, level)),
  );
  return Object.entries(MACROS).flatMap(([name, macros]) => {
    const sets = all.map((defines) =>
      Object.fromEntries(Object.entries(defines).filter(([macro]) => macros.includes(macro))),
    );
    return [...new Map(sets.map((set) => [JSON.stringify(set), set])).values()].map((set) => ({
      sources: [sourceOf(name)],
      defines: [set],
      flags: cpu === 'avr' ? [] : armFlags(name, set),
    }));
  });
}
