// The constants and tables of native/c.

import { hex } from '../../library/hex.ts';
import { dilithium, keccak, modular, ntt } from '../../library/reference/index.ts';
import { TOOM_INVERSES } from './avr-toom.ts';
import { defines, flashTable, initialiser } from './c-header.ts';
import { comment, generatedFile, type Block } from './format.ts';

const { barrettScaled, centred, inverse, inverseModPowerOfTwo, montgomeryForm, multiply, power } = modular;

const file = (...blocks: Block[]): string => generatedFile('//', 'c-kernels.ts', ...blocks);

const METHODS = {
  barrett: {
    describe: (bits: number) => `A factor is w, centred, and w' = round(w * 2^${bits} / q).`,
    fields: (w: number, q: number, bits: number) => [centred(w, q), barrettScaled(w, q, bits)],
  },
  unsignedBarrett: {
    describe: (bits: number) =>
      `A factor is w, from 0 to q - 1, and the low and high half of w' = round(w * 2^${bits} / q).`,
    fields(w: number, q: number, bits: number) {
      const scaled = modular.mod(barrettScaled(w, q, bits), 2 ** bits);
      return [w, scaled % 2 ** (bits / 2), Math.floor(scaled / 2 ** (bits / 2))];
    },
  },
  positiveBarrett: {
    describe: (bits: number) => `A factor is w, from 0 to q - 1, and w' = round(w * 2^${bits} / q).`,
    fields: (w: number, q: number, bits: number) => [w, modular.mod(barrettScaled(w, q, bits), 2 ** bits)],
  },
  montgomery: {
    describe: (bits: number) => `A factor w is stored as w * 2^${bits} mod q, centred.`,
    fields: (w: number, q: number, bits: number) => [montgomeryForm(w, q, bits)],
  },
};

/** The inverse transform multiplies its output by 2^`scaleBits`. */
function twiddles(ring: ntt.Ring, bits: number, method: keyof typeof METHODS, scaleBits: number): string {
  const { q, root, layers } = ring;
  const factor = (w: number): string => initialiser(METHODS[method].fields(w, q, bits));
  const last = multiply(power(2, scaleBits, q), inverse(2 ** layers, q), q);
  return file(
    defines([
      ['Q', q, 'the modulus'],
      ['Q_INVERSE', Number(inverseModPowerOfTwo(BigInt(q), bits)), `1/q mod 2^${bits}`],
    ]),
    comment('//', METHODS[method].describe(bits)),
    [
      ...comment('//', `Entry k is w = ${root}^e, where e is k with its ${layers} bits reversed.`),
      ...flashTable('factor', 'TWIDDLES', ntt.zetas(ring).map(factor)),
    ],
    [
      `static const factor ONE = ${factor(1)};`,
      ...(method === 'unsignedBarrett'
        ? [`static const factor RADIX = ${factor(power(2, bits, q))};  // w = 2^${bits}`]
        : []),
      `static const factor FINAL_FACTOR = ${factor(last)};  // w = 2^${scaleBits - layers}`,
    ],
  );
}

function keccakConstants(): string {
  const lanes = [...Array(25).keys()];
  const origins = keccak.pi(lanes.map(BigInt));
  const moves = lanes.map((lane) => initialiser([origins.indexOf(BigInt(lane)), keccak.OFFSETS[lane]!]));
  const constants = keccak.ROUND_CONSTANTS.map((constant) => hex(constant, 16));
  return file(
    defines([['ROUNDS', keccak.ROUNDS, '12 + 2 * log2(64)']]),
    [
      ...comment('//', 'Where pi takes each lane, and how far rho rotates it (FIPS 202, Algorithms 3 and 2).'),
      ...flashTable('struct move { uint8_t to, places; }', 'MOVES', moves, 5),
    ],
    [
      ...comment('//', 'What iota adds in each round (Algorithm 6).'),
      ...flashTable('uint64_t', 'ROUND_CONSTANTS', constants),
    ],
  );
}

export function cKernels(): Record<string, string> {
  return {
    'native/c/ntt/tables/kyber_barrett.h': twiddles(ntt.KYBER, 16, 'barrett', 16),
    'native/c/ntt/tables/kyber_montgomery.h': twiddles(ntt.KYBER, 16, 'montgomery', 16),
    'native/c/ntt/tables/dilithium_barrett.h': twiddles(dilithium.RING, 32, 'unsignedBarrett', 0),
    'native/c/ntt/tables/dilithium_montgomery.h': twiddles(dilithium.RING, 32, 'montgomery', 32),
    'native/c/ntt/tables/fnt257_barrett.h': twiddles(ntt.RING_257, 16, 'positiveBarrett', 16),
    'native/c/ntt/tables/ntt769_barrett.h': twiddles(ntt.RING_769, 16, 'positiveBarrett', 16),
    'native/c/polymul/tables/toom4.h': file(defines(TOOM_INVERSES)),
    'native/c/keccak/tables/constants.h': keccakConstants(),
  };
}
