// The constants and twiddle tables of native/avr/dilithium.

import { N, Q, ROOT } from '../../library/reference/dilithium.ts';
import {
  BARRETT,
  cyclicFactor,
  forwardFactor,
  MONTGOMERY,
  Q_INVERSE,
  R_MOD_Q,
  twistFactors,
  upTo,
  type Form,
} from './dilithium-factors.ts';
import { type Block, comment, constants, data, generatedFile } from './format.ts';

const FOLDER = 'native/avr/dilithium';

/** How one kind of multiplication wants its factors stored. */
interface Method extends Form {
  readonly name: string;
  /** Column widths of one line of a table. */
  readonly widths: readonly number[];
  /** What the inverse transform multiplies its output by. */
  readonly scale: number;
  readonly describeTwist: string;
}

const WITH_BARRETT: Method = {
  ...BARRETT,
  name: 'barrett',
  widths: [8, 11, 10, 11, 10, 11, 10, 11],
  scale: 1,
  describeTwist: `${ROOT}^-i / ${N}`,
};

const WITH_MONTGOMERY: Method = {
  ...MONTGOMERY,
  name: 'montgomery',
  widths: [8, 8, 8, 8, 8, 8, 8, 8],
  scale: R_MOD_Q,
  describeTwist: `2^32 * ${ROOT}^-i / ${N}`,
};

/** The factors of each of the eight layers, in the order of use. */
function byLayer(factor: (layer: number, index: number) => number): number[][] {
  return upTo(Math.log2(N)).map((layer) => upTo(2 ** layer).map((index) => factor(layer, index)));
}

const FORWARD = byLayer(forwardFactor);
/** The first pair of each block has the factor 1, which is not stored. */
const INVERSE = byLayer(cyclicFactor).map((factors) => factors.slice(1));

function entries(method: Method, factors: readonly number[]): Block {
  return data('.long', factors.flatMap(method.words), method.widths);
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
  const twist = twistFactors(method.scale);
  return {
    [`${FOLDER}/ntt_${method.name}_twiddles.inc`]: file(
      comment(';', method.description),
      table(
        'ntt_twiddles',
        `Block j of layer l takes w = ${ROOT}^e, where e is 2^l + j with its eight bits reversed.`,
        layerEntries(method, FORWARD),
      ),
    ),
    [`${FOLDER}/intt_${method.name}_twiddles.inc`]: file(
      comment(';', method.description),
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
        ['Q_INVERSE', Q_INVERSE, '1/q mod 2^32'],
      ]),
    ),
    ...twiddleFiles(WITH_BARRETT),
    ...twiddleFiles(WITH_MONTGOMERY),
  };
}
