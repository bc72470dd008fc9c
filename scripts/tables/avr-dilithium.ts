// The constants and twiddle tables of native/avr/dilithium.

import { N, Q, ROOT, ZETAS } from '../../library/reference/dilithium.ts';
import { barrettScaled, centred, inverse, montgomeryForm, multiply, power } from '../../library/reference/modular.ts';
import { type Block, comment, constants, data, generatedFile } from './format.ts';

const FOLDER = 'native/avr/dilithium';

/** How one kind of multiplication wants its factors stored. */
interface Method {
  readonly name: string;
  readonly entry: (factor: number) => number[];
  readonly describeEntry: string;
  /** Column widths of one line of a table. */
  readonly widths: readonly number[];
  /** What the inverse transform multiplies its output by. */
  readonly scale: number;
  readonly describeTwist: string;
}

const BARRETT: Method = {
  name: 'barrett',
  entry: (factor) => [centred(factor, Q), barrettScaled(factor, Q)],
  describeEntry: 'An entry is two words: the factor w, centred, and round(w * 2^32 / q).',
  widths: [8, 11, 10, 11, 10, 11, 10, 11],
  scale: 1,
  describeTwist: `${ROOT}^-i / ${N}`,
};

const MONTGOMERY: Method = {
  name: 'montgomery',
  entry: (factor) => [montgomeryForm(factor, Q)],
  describeEntry: 'An entry is one word: w * 2^32 mod q, centred, for the factor w.',
  widths: [8, 8, 8, 8, 8, 8, 8, 8],
  scale: montgomeryForm(1, Q),
  describeTwist: `2^32 * ${ROOT}^-i / ${N}`,
};

/** The factors of each of the eight layers, in the order of use. */
function byLayer(factors: (size: number) => readonly number[]): (readonly number[])[] {
  return Array.from({ length: Math.log2(N) }, (_, layer) => factors(2 ** layer));
}

const inverseRootPower = (exponent: number): number => power(inverse(ROOT, Q), exponent, Q);

const FORWARD = byLayer((blocks) => ZETAS.slice(blocks, 2 * blocks));
/** The first pair of each block has the factor 1, which is not stored. */
const INVERSE = byLayer((span) => Array.from({ length: span }, (_, j) => inverseRootPower((N * j) / span)).slice(1));
const TWIST = Array.from({ length: N }, (_, i) => multiply(inverseRootPower(i), inverse(N, Q), Q));

function entries(method: Method, factors: readonly number[]): Block {
  return data('.long', factors.flatMap(method.entry), method.widths);
}

function layerEntries(method: Method, layers: readonly (readonly number[])[]): Block {
  return layers.flatMap((factors, layer) =>
    factors.length === 0 ? [] : [`    ; Layer ${layer}`, ...entries(method, factors)],
  );
}

/** A table in flash, in a section of its own so that the linker can drop it. */
function table(label: string, description: string, lines: Block): Block {
  return [
    ...comment(';', description),
    `.section .progmem.data.${label}, "a", @progbits`,
    `.type ${label}, @object`,
    `${label}:`,
    ...lines,
    `.size ${label}, . - ${label}`,
  ];
}

const file = (...blocks: Block[]): string => generatedFile(';', 'avr-dilithium.ts', ...blocks);

function twiddleFiles(method: Method): Record<string, string> {
  const twist = TWIST.map((factor) => multiply(factor, method.scale, Q));
  return {
    [`${FOLDER}/ntt_${method.name}_twiddles.inc`]: file(
      comment(';', method.describeEntry),
      table(
        'ntt_twiddles',
        `Block j of layer l takes w = ${ROOT}^e, where e is 2^l + j with its eight bits reversed.`,
        layerEntries(method, FORWARD),
      ),
    ),
    [`${FOLDER}/intt_${method.name}_twiddles.inc`]: file(
      comment(';', method.describeEntry),
      table(
        'intt_twiddles',
        `In layer l, pair j of each block takes w = ${ROOT}^(-${N}*j / 2^l). Pair 0 needs no entry.`,
        layerEntries(method, INVERSE),
      ),
      table('intt_twist_factors', `Coefficient i takes w = ${method.describeTwist}.`, entries(method, twist)),
    ),
  };
}

export function avrDilithium(): Record<string, string> {
  return {
    [`${FOLDER}/constants.inc`]: file(
      constants(';', [
        ['Q', Q, '2^23 - 2^13 + 1'],
        // By Euler's theorem, as 2^31 residues modulo 2^32 are odd.
        ['Q_INVERSE', power(Q, 2 ** 31 - 1, 2 ** 32), '1/q mod 2^32'],
      ]),
    ),
    ...twiddleFiles(BARRETT),
    ...twiddleFiles(MONTGOMERY),
  };
}
