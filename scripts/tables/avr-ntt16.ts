// The constants and tables of native/avr/ntt16.

import { inverse, inverseModPowerOfTwo, mod, montgomeryForm } from '../../library/reference/modular.ts';
import { KYBER, RING_257, RING_7681, RING_769, type Ring } from '../../library/reference/ntt.ts';
import { cyclicLayers, flashTable, forwardLayers, layerLines } from './avr-flash.ts';
import { type Block, comment, constants, data, generatedFile, inFolder } from './format.ts';
import { upTo } from './lists.ts';
import { twistFactorsOf } from './ring-factors.ts';

/** How one kind of multiplication wants its factors stored. */
interface Method {
  readonly description: string;
  readonly directive: string;
  /** Column widths of one line of a table. */
  readonly widths: readonly number[];
  readonly stored: (factor: number, q: number) => number[];
  /** What the base product divides by, and so what the inverse transform multiplies by. */
  readonly scale: { readonly value: number; readonly text: string };
}

const scaled = (factor: number, q: number): number => Math.round((factor * 2 ** 16) / q);
const columns = (count: number, width: number): number[] => Array<number>(count).fill(width);

const THREE_BYTES = { value: -(2 ** 24), text: '-2^24' };

const BARRETT: Method = {
  description: "Each factor is two numbers: w, and w' = round(w * 2^16 / q).",
  directive: '.word',
  widths: [4, 5, ...upTo(7).flatMap(() => [6, 5])],
  stored: (factor, q) => [factor, scaled(factor, q)],
  scale: THREE_BYTES,
};

const MONTGOMERY: Method = {
  description: 'Each factor w is stored as w * 2^16 mod q, centred.',
  directive: '.word',
  widths: columns(16, 5),
  stored: (factor, q) => [montgomeryForm(factor, q, 16)],
  scale: THREE_BYTES,
};

const FERMAT: Method = {
  description: 'Each factor w is a byte. The sign of the twist keeps 256 out of it.',
  directive: '.byte',
  widths: columns(16, 3),
  stored: (factor) => [factor],
  scale: { value: -1, text: '-1' },
};

const file = (...blocks: Block[]): string => generatedFile(';', 'avr-ntt16.ts', ...blocks);

/** The most that the macro `reduce` leaves of any int16. */
function reducedBound(q: number): number {
  const left = (x: number): number => Math.abs(x - q * (((x >> 8) * scaled(1, q) + 128) >> 8));
  return upTo(2 ** 16).reduce((most, index) => Math.max(most, left(index - 2 ** 15)), 0);
}

function ringConstants({ q, layers }: Ring): string {
  return file(
    constants(';', [
      ['Q', q, `${q >> 8}*256 + 1`],
      ['LAYERS', layers, `x^256 + 1 splits into ${2 ** layers} factors`],
      ['Q_INVERSE', Number(inverseModPowerOfTwo(BigInt(q), 16)), '1/q mod 2^16'],
      ['ONE_SCALED', scaled(1, q), 'round(2^16 / q)'],
      ['REDUCED_BOUND', reducedBound(q), 'the largest |x - q * round((x >> 8) * ONE_SCALED / 256)| of any int16'],
    ]),
  );
}

function twiddles(ring: Ring, { description, directive, widths, stored, scale }: Method): string {
  const { q, root, layers } = ring;
  const lines = (factors: number[]): Block =>
    data(
      directive,
      factors.flatMap((factor) => stored(factor, q)),
      widths,
    );
  const forward = forwardLayers(ring);
  const residues = forward.at(-1)!.flatMap((factor) => [factor, q - factor]);
  return file(
    comment(';', description),
    flashTable(
      'ntt_twiddles',
      `Block j of layer l takes w = ${root}^e, where e is 2^l + j with its ${layers} bits reversed.`,
      layerLines(forward, lines),
    ),
    ...(layers < 8 ? [flashTable('basemul_twiddles', 'Residue i is modulo x^2 - w.', lines(residues))] : []),
    flashTable(
      'intt_twiddles',
      `In layer l, pair j of each block takes w = ${root}^(-${2 ** layers}*j / 2^l). Pair 0 needs no entry.`,
      layerLines(cyclicLayers(ring), lines),
    ),
    flashTable(
      'intt_twist_factors',
      `Residue i takes w = ${scale.text} * ${root}^-i / ${2 ** layers}.`,
      lines(twistFactorsOf(ring, scale.value)),
    ),
  );
}

function lookup(label: string, formula: string, worth: (index: number) => number): Block {
  const residues = upTo(256).map((index) => mod(worth(index), KYBER.q));
  const bytes = [0, 8].flatMap((shift) => residues.map((residue) => (residue >> shift) & 0xff));
  const description = `Entry i is ${formula} mod q: 256 low bytes, then 256 high ones.`;
  return flashTable(label, description, data('.byte', bytes, columns(16, 3)), 256);
}

function crtConstants(other: number, q: number): string {
  const factor = inverse(other, q);
  return file(
    constants(';', [
      ['OTHER_Q', other, 'the first prime; Q is the second'],
      ['OTHER_Q_INVERSE', factor, '1/OTHER_Q mod q'],
      ['OTHER_Q_INVERSE_SCALED', scaled(factor, q), 'round(OTHER_Q_INVERSE * 2^16 / q)'],
    ]),
  );
}

export function avrNtt16(): Record<string, string> {
  const files = {
    kyber: ringConstants(KYBER),
    kyber_barrett: twiddles(KYBER, BARRETT),
    kyber_montgomery: twiddles(KYBER, MONTGOMERY),
    kyber_lookup: file(
      lookup('nibble_residues', '(i >> 4) * 2^12 + (i & 15) * 2^24', (i) => (i >> 4) * 2 ** 12 + (i & 15) * 2 ** 24),
      lookup('byte_residues', 'i * 2^16', (i) => i * 2 ** 16),
    ),
    fnt257: ringConstants(RING_257),
    fnt257_fermat: twiddles(RING_257, FERMAT),
    ntt769: ringConstants(RING_769),
    ntt769_montgomery: twiddles(RING_769, MONTGOMERY),
    ntt7681: ringConstants(RING_7681),
    ntt7681_barrett: twiddles(RING_7681, BARRETT),
    crt: crtConstants(KYBER.q, RING_7681.q),
  };
  return inFolder('native/avr/ntt16/tables', files, '.inc');
}
