// The constants and twiddle tables of native/avr/dilithium.

import { N, Q, RING, ROOT } from '../../library/reference/dilithium.ts';
import { barrettScaled, centred } from '../../library/reference/modular.ts';
import { cyclicLayers, flashTable, forwardLayers, layerLines } from './avr-flash.ts';
import { BARRETT, MONTGOMERY, Q_INVERSE, R_MOD_Q, twistFactors, type Form } from './dilithium-factors.ts';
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

function entries(method: Method, factors: readonly number[]): Block {
  return data('.long', factors.flatMap(method.words), method.widths);
}

const file = (...blocks: Block[]): string => generatedFile(';', 'avr-dilithium.ts', ...blocks);

function twiddleFiles(method: Method): Record<string, string> {
  const twist = twistFactors(method.scale);
  return {
    [`${FOLDER}/ntt_${method.name}_twiddles.inc`]: file(
      comment(';', method.description),
      flashTable(
        'ntt_twiddles',
        `Block j of layer l takes w = ${ROOT}^e, where e is 2^l + j with its eight bits reversed.`,
        layerLines(forwardLayers(RING), (factors) => entries(method, factors)),
      ),
    ),
    [`${FOLDER}/intt_${method.name}_twiddles.inc`]: file(
      comment(';', method.description),
      flashTable(
        'intt_twiddles',
        `In layer l, pair j of each block takes w = ${ROOT}^(-${N}*j / 2^l). Pair 0 needs no entry.`,
        layerLines(cyclicLayers(RING), (factors) => entries(method, factors)),
      ),
      flashTable('intt_twist_factors', `Coefficient i takes w = ${method.describeTwist}.`, entries(method, twist)),
    ),
  };
}

export function avrDilithium(): Record<string, string> {
  return {
    [`${FOLDER}/constants.inc`]: file(
      constants(';', [
        ['Q', Q, '2^23 - 2^13 + 1'],
        ['Q_INVERSE', Q_INVERSE, '1/q mod 2^32'],
        ['MINUS_R', centred(-R_MOD_Q, Q), '-2^32 mod q, centred'],
        ['MINUS_R_SCALED', barrettScaled(-R_MOD_Q, Q), 'round(MINUS_R * 2^32 / q)'],
      ]),
    ),
    ...twiddleFiles(WITH_BARRETT),
    ...twiddleFiles(WITH_MONTGOMERY),
  };
}
