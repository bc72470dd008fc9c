// The constants and twiddle tables of native/armv7m/ntt16. A table has one line for each run of a pass.

import { inverse, inverseModPowerOfTwo, mod, montgomeryForm, plantardForm } from '../../library/reference/modular.ts';
import { KYBER, RING_7681, RING_769, stoppedAfter, zetas, type Ring } from '../../library/reference/ntt.ts';
import { type Block, comment, constants, data, generatedFile, inFolder } from './format.ts';
import { upTo } from './lists.ts';
import { cyclicFactorOf, joinFactorsOf, splitFactorsOf, twistFactorsOf } from './ring-factors.ts';

interface Pass {
  readonly title: string;
  readonly rows: readonly (readonly number[])[];
}

/** How a kind of multiplication stores a factor. */
interface Form {
  readonly description: string;
  readonly directive: string;
  readonly columnWidth: number;
  /** What a base product is divided by, and so what an inverse transform multiplies by. */
  readonly radix: number;
  readonly stored: (factor: number, q: number) => number;
}

const PLANTARD: Form = {
  description: 'Each factor w is stored as (-w * 2^32 mod q) / q mod 2^32.',
  directive: '.word',
  columnWidth: 11,
  radix: -(2 ** 32),
  stored: plantardForm,
};

const MONTGOMERY: Form = {
  description: 'Each factor w is stored as w * 2^16 mod q, centred.',
  directive: '.hword',
  columnWidth: 5,
  radix: 2 ** 16,
  stored: (factor, q) => montgomeryForm(factor, q, 16),
};

/** `merging` gives the number of layers in each pass. */
function passesOf(merging: readonly number[], rowsOf: (first: number, count: number) => number[][]): Pass[] {
  let next = 0;
  return merging.map((count) => {
    const first = next;
    next += count;
    return { title: count === 1 ? `Layer ${first}` : `Layers ${first} to ${next - 1}`, rows: rowsOf(first, count) };
  });
}

function forwardPasses(ring: Ring, merging: readonly number[]): Pass[] {
  const factors = zetas(ring);
  const neighbours = (start: number, count: number): number[] => factors.slice(start, start + count);
  return passesOf(merging, (first, count) =>
    count === 1
      ? upTo(2 ** first / 2).map((pair) => neighbours(2 ** first + 2 * pair, 2))
      : upTo(2 ** first).map((block) => splitFactorsOf(ring, first, count, block)),
  );
}

function inversePasses(ring: Ring, merging: readonly number[], { radix }: Form): Pass[] {
  const width = 256 >> ring.layers;
  const twists = twistFactorsOf(ring, radix);
  const rowOf = (first: number, count: number, column: number): number[] => [
    ...joinFactorsOf(ring, first, count, column),
    ...(first + count === ring.layers ? upTo(8).map((index) => twists[column + (index << first)]!) : []),
  ];
  // Each coefficient of a residue has a run of its own, with the same factors.
  return passesOf(merging, (first, count) =>
    upTo(width << first).map((run) => rowOf(first, count, Math.floor(run / width))),
  );
}

/** The last layer splits x^2n - w^2 into x^n - w and x^n + w. */
function residueFactors(ring: Ring, signs: readonly number[]): Pass[] {
  const factors = zetas(ring)
    .slice(2 ** (ring.layers - 1))
    .flatMap((factor) => signs.map((sign) => sign * factor));
  const title = `The z of ${signs.length === 1 ? 'every other' : 'each'} residue`;
  return [{ title, rows: upTo(factors.length / 8).map((line) => factors.slice(8 * line, 8 * line + 8)) }];
}

const file = (...blocks: Block[]): string => generatedFile('@', 'armv7m-ntt16.ts', ...blocks);

function table({ q }: Ring, form: Form, passes: readonly Pass[]): string {
  const lines = (row: readonly number[]): Block => {
    const stored = row.map((factor) => form.stored(factor, q));
    const layout = (part: number[]): Block => data(form.directive, part, Array<number>(8).fill(form.columnWidth));
    // The factors of a twist go on a line of their own.
    return row.length > 8 ? [...layout(stored.slice(0, -8)), ...layout(stored.slice(-8))] : layout(stored);
  };
  const blocks = passes.map(({ title, rows }) => [...comment('@', title), ...rows.flatMap(lines)]);
  return file(comment('@', form.description), ...blocks);
}

type Constant = [name: string, value: number, formula: string];

const wordInverse = (q: number): number => Number(inverseModPowerOfTwo(BigInt(q), 32));

const plantardConstants = (q: number): Constant[] => [
  ['ALPHA', 15 - Math.ceil(Math.log2(q)), 'the largest with q < 2^(15 - ALPHA)'],
  ['Q_INVERSE', wordInverse(q) | 0, '1/q mod 2^32'],
  ['NEG_R_MOD_Q', mod(PLANTARD.radix, q), '-2^32 mod q'],
];

const montgomeryConstants = (q: number): Constant[] => [
  ['NEG_Q_INVERSE', mod(-wordInverse(q), 2 ** 16), '-1/q mod 2^16'],
  ['R_MOD_Q', mod(MONTGOMERY.radix, q), '2^16 mod q'],
  ['RECIPROCAL', Math.round(2 ** 24 / q), 'round(2^24/q)'],
];

function constantsFile({ q }: Ring, ...kinds: ((q: number) => Constant[])[]): Record<string, string> {
  const rows: Constant[] = [['Q', q, `${(q - 1) / 256} * 256 + 1`], ...kinds.flatMap((kind) => kind(q))];
  return { [`constants_${q}`]: file(constants('@', rows)) };
}

const crtFile = (q0: number, stored: number, formula: string): string =>
  file(
    constants('@', [
      ['Q0', q0, 'the first prime; Q is the second'],
      ['Q0_INVERSE', stored, formula],
    ]),
  );

const plantardTables = (ring: Ring): Record<string, string> => ({
  [`ntt_plantard_${ring.q}`]: table(ring, PLANTARD, forwardPasses(ring, [3, 3, 1])),
  [`intt_plantard_${ring.q}`]: table(ring, PLANTARD, inversePasses(ring, [3, 1, 3], PLANTARD)),
  [`basemul_plantard_${ring.q}`]: table(ring, PLANTARD, residueFactors(ring, [1])),
  [`m4_ntt_plantard_${ring.q}`]: table(ring, PLANTARD, forwardPasses(ring, [4, 3])),
  [`m4_intt_plantard_${ring.q}`]: table(ring, PLANTARD, packedInversePasses(ring)),
});

/** On the Cortex-M4 a word holds a whole residue. Each factor of the last layer is followed by two of the twist. */
function packedInversePasses(ring: Ring): Pass[] {
  const twists = twistFactorsOf(ring, PLANTARD.radix);
  const rowsOf = (column: number): number[][] => [
    joinFactorsOf(ring, 3, 3, column),
    ...upTo(8)
      .map((word) => column + 8 * word)
      .map((top) => [cyclicFactorOf(ring, 6, top), twists[top]!, twists[top + 64]!]),
  ];
  return passesOf([3, 4], (first) => (first === 0 ? [joinFactorsOf(ring, 0, 3, 0)] : upTo(8).flatMap(rowsOf)));
}

const sixLayerTables = (ring: Ring): Record<string, string> => ({
  [`six_layers_ntt_${ring.q}`]: table(ring, MONTGOMERY, forwardPasses(ring, [3, 3])),
  [`six_layers_intt_${ring.q}`]: table(ring, MONTGOMERY, inversePasses(ring, [3, 3], MONTGOMERY)),
  [`six_layers_basemul_${ring.q}`]: table(ring, MONTGOMERY, residueFactors(ring, [1, -1])),
});

export function armv7mNtt16(): Record<string, string> {
  const files = {
    ...constantsFile(RING_769, plantardConstants),
    ...constantsFile(KYBER, plantardConstants, montgomeryConstants),
    ...constantsFile(RING_7681, montgomeryConstants),
    ...plantardTables(RING_769),
    ...plantardTables(KYBER),
    ...sixLayerTables(stoppedAfter(6, KYBER)),
    ...sixLayerTables(stoppedAfter(6, RING_7681)),
    ntt_montgomery_3329: table(KYBER, MONTGOMERY, forwardPasses(KYBER, [3, 2, 2])),
    intt_montgomery_3329: table(KYBER, MONTGOMERY, inversePasses(KYBER, [3, 1, 3], MONTGOMERY)),
    basemul_montgomery_3329: table(KYBER, MONTGOMERY, residueFactors(KYBER, [1, -1])),
    ntt_montgomery_7681: table(RING_7681, MONTGOMERY, forwardPasses(RING_7681, [3, 2, 3])),
    intt_montgomery_7681: table(RING_7681, MONTGOMERY, inversePasses(RING_7681, [3, 2, 3], MONTGOMERY)),
    crt_plantard: crtFile(769, plantardForm(inverse(769, 3329), 3329), '(-2^32/Q0 mod q) / q mod 2^32'),
    crt_montgomery: crtFile(3329, montgomeryForm(inverse(3329, 7681), 7681, 32), '2^32/Q0 mod q, centred'),
  };
  return inFolder('native/armv7m/ntt16/tables', files, '.inc');
}
