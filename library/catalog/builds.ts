// Every object that is compiled from C, with its compiler and flags. `npm run rebuild` makes what this lists.

import type { Board } from '../../emulator/boards.ts';
import { avrFamilyOf } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { mlDsaObjects } from './variants/ml-dsa.ts';

/** Values of preprocessor macros, such as a scheme's level. */
export type Defines = Readonly<Record<string, string | number>>;

/** X takes no displacement, and pretending that it does costs Keccak a sixth more. Our linker does not relax. */
const AVR_FLAGS = ['-mstrict-X', '-Wa,-mno-link-relax'];

export const TARGETS = {
  avr5: { tools: 'avr-', flags: ['-mmcu=avr5', ...AVR_FLAGS] },
  // Its return addresses take three bytes, which changes every stack frame.
  avr6: { tools: 'avr-', flags: ['-mmcu=avr6', ...AVR_FLAGS] },
  'cortex-m3': { tools: 'arm-none-eabi-', flags: ['-mcpu=cortex-m3', '-mthumb'] },
  'cortex-m4': { tools: 'arm-none-eabi-', flags: ['-mcpu=cortex-m4', '-mthumb'] },
} as const;

type Target = keyof typeof TARGETS;

/** Each source is compiled for each target, once for each set of `defines`. */
interface Row {
  /** Under native/. */
  readonly sources: readonly string[];
  readonly targets: readonly Target[];
  /** A variant gets the first set that agrees with its own `defines`. */
  readonly defines?: readonly Defines[];
  /** They come last, so they may override the common ones. */
  readonly flags?: readonly string[];
}

const COMMON_FLAGS = ['-std=gnu11', '-O2', '-ffunction-sections', '-fdata-sections', '-fno-common'];
const AVR: readonly Target[] = ['avr5', 'avr6'];

const inFolder = (folder: string, ...names: string[]): string[] => names.map((name) => `${folder}/${name}.c`);

/** The levels of Saber and ML-KEM. */
const RANKS: readonly Defines[] = [{ RANK: 2 }, { RANK: 3 }, { RANK: 4 }];
const saber = (...multipliers: string[]): Defines[] =>
  RANKS.flatMap((rank) => multipliers.map((MULTIPLIER) => ({ ...rank, MULTIPLIER })));

const ROWS: readonly Row[] = [
  {
    sources: [
      ...inFolder('c/keccak', 'permute'),
      ...inFolder('c/ntt', 'dilithium_barrett', 'dilithium_montgomery', 'kyber_barrett', 'kyber_montgomery'),
      ...inFolder('c/ntt', 'dilithium_reduce', 'fnt257', 'ntt769'),
      ...inFolder('c/polymul', 'karatsuba', 'nussbaumer', 'products', 'striding_toom4', 'toom4'),
    ],
    targets: AVR,
  },
  { sources: ['schemes/sponge.c'], targets: AVR },
  { sources: ['schemes/sponge.c'], targets: ['cortex-m3', 'cortex-m4'], flags: ['-DINTERLEAVED'] },
  { sources: ['schemes/saber/kem.c'], targets: ['cortex-m3'], defines: saber('NUSSBAUMER', 'NTT') },
  { sources: ['schemes/saber/kem.c'], targets: AVR, defines: saber('NTT', 'TOOM') },
  { sources: ['schemes/saber/residues.c'], targets: AVR },
  { sources: ['schemes/ml-kem/kem.c'], targets: ['cortex-m3', 'cortex-m4'], defines: RANKS, flags: ['-DASYMMETRIC'] },
  { sources: ['schemes/ml-kem/kem.c'], targets: AVR, defines: RANKS },
  { sources: inFolder('c/ntt', 'dilithium_barrett', 'dilithium_reduce'), targets: ['cortex-m3'] },
  ...mlDsaObjects('avr').map((row) => ({ ...row, targets: AVR })),
  ...(['cortex-m3', 'cortex-m4'] as const).flatMap((cpu) =>
    mlDsaObjects(cpu).map((row) => ({ ...row, targets: [cpu] })),
  ),
];

export interface Build {
  /** From the package's root. */
  readonly source: string;
  readonly target: Target;
  readonly defines: Defines;
  /** All that decides the code, beside the target's own flags. */
  readonly flags: readonly string[];
  /** The object is wasm/prebuilt/c/NAME.o.gz. */
  readonly name: string;
}

function build(source: string, target: Target, defines: Defines, flags: readonly string[]): Build {
  const stem = [source.replace(/^c\/|\.c$/g, ''), ...Object.values(defines)].join('-').toLowerCase();
  return {
    source: `native/${source}`,
    target,
    defines,
    flags: [...COMMON_FLAGS, ...Object.entries(defines).map(([name, value]) => `-D${name}=${value}`), ...flags],
    name: `${target}/${stem}`,
  };
}

export const BUILDS: readonly Build[] = ROWS.flatMap(({ sources, targets, defines = [{}], flags = [] }) =>
  sources.flatMap((source) => targets.flatMap((target) => defines.map((set) => build(source, target, set, flags)))),
);

function targetOf(board: Board): string {
  if (board.cpu !== 'avr') return board.cpu;
  return avrFamilyOf(board) === 6 ? 'avr6' : 'avr5';
}

/** How `path` is compiled for a board. Of `defines`, those that the source does not depend on are ignored. */
export function findBuild(path: string, board: Board, defines: Defines = {}): Build {
  const found = BUILDS.find(
    (each) =>
      each.source === path &&
      each.target === targetOf(board) &&
      Object.entries(each.defines).every(([name, value]) => defines[name] === value),
  );
  if (!found) throw new TwiddleError('link', `${path} has not been compiled for the ${board.title}.`, { file: path });
  return found;
}
