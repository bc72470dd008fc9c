// The tables of native/avr/keccak: where each lane's byte is held, how chi treats each row, and the round constants.

import { OFFSETS, ROUND_CONSTANTS, ROUNDS, pi, theta } from '../../library/reference/keccak.ts';
import { flashTable } from './avr-flash.ts';
import { type Block, call, comment, constants, data, generatedFile, macro } from './format.ts';
import { upTo } from './lists.ts';

const ONES = 2n ** 64n - 1n;
const FIVE = upTo(5);

/** The lanes that are kept complemented, as in the Keccak team's implementation overview. */
const COMPLEMENTED = [1, 2, 8, 12, 17, 20];

/** Which of chi's inputs arrive complemented. Theta and pi are linear, and rho leaves a lane of ones as it is. */
const ARRIVES_COMPLEMENTED = pi(theta(upTo(25).map((lane) => (COMPLEMENTED.includes(lane) ? ONES : 0n)))).map(Boolean);

/** Even rounds rotate every lane this much further than rho does, and odd rounds take it back. */
const DRIFT = 4;

/** The part of a lane's rotation that no choice of address can do. */
const bitsOf = (lane: number): number => (OFFSETS[lane]! + DRIFT) % 8;

/** Which uses of a row's first input see it inverted: see the macro `chi`. */
const INVERSIONS = { gate_4: [4], gate_4_and_sum: [4, 0], gate_3: [3] };

interface Row {
  /** The column that is the row's first input. */
  readonly first: number;
  readonly inversion: string;
  readonly gates: readonly string[];
}

/** The gates that give row y in the form in which it is kept, if there are any. */
function gatesFor(y: number, first: number, inverted: readonly number[]): string[] | undefined {
  const laneOf = (input: number): number => ((first + input) % 5) + 5 * y;
  const gates = FIVE.map((output) => {
    const [sum, left, right] = [0, 1, 2].map(
      (step) =>
        ARRIVES_COMPLEMENTED[laneOf(output + step)] !== ((output + step) % 5 === 0 && inverted.includes(output)),
    );
    // Chi adds ~left & right. That is an `and` if only left is complemented, and an inverted `or` if only right is.
    const fits = left !== right && (sum !== right) === COMPLEMENTED.includes(laneOf(output));
    return fits ? (left ? 'and' : 'or') : '';
  });
  return gates.includes('') ? undefined : gates;
}

function planRow(y: number): Row {
  for (const first of FIVE) {
    for (const [inversion, inverted] of Object.entries(INVERSIONS)) {
      const gates = gatesFor(y, first, inverted);
      if (gates) return { first, inversion, gates };
    }
  }
  throw new Error(`Chi needs more than one inversion in row ${y}.`);
}

const ROWS = FIVE.map(planRow);

/** Where the macro `chi` takes a row's inputs, and where it leaves the outputs. */
const inputRegisters = (y: number): number[] => [4 * y, 4 * y + 1, 20 + y, 26, 27];
const outputRegisters = (y: number): number[] => [4 * y + 3, 4 * y + 1, 20 + y, 4 * y, 4 * y + 2];

function registerOf(lane: number): number {
  const y = Math.floor(lane / 5);
  return outputRegisters(y)[(lane + 5 - ROWS[y]!.first) % 5]!;
}

function rowLines({ first, inversion, gates }: Row, y: number): Block {
  const fetches = inputRegisters(y).map((register, input) => {
    const x = (first + input) % 5;
    const source = ((x + 3 * y) % 5) + 5 * x;
    return call('fetch', `r${register}`, source, OFFSETS[source]!);
  });
  return [...fetches, call('chi', y, inversion, ...gates)];
}

const turned = (lane: bigint, bits: number): bigint => ((lane << BigInt(bits)) | (lane >> BigInt(64 - bits))) & ONES;
const bytesOf = (lane: bigint): number[] => upTo(8).map((byte) => Number((lane >> BigInt(8 * byte)) & 0xffn));

/** The bytes of each round's constant, rotated as the state is in that round. */
const CONSTANT_BYTES = ROUND_CONSTANTS.map((constant, round) => bytesOf(turned(constant, round % 2 ? 0 : DRIFT)));

const usedBytes = (parity: number): number[] =>
  upTo(8).filter((byte) => CONSTANT_BYTES.some((bytes, round) => round % 2 === parity && bytes[byte] !== 0));
const maskOf = (bytes: readonly number[]): number => bytes.reduce((mask, byte) => mask + 2 ** byte, 0);

function roundConstants(): Block[] {
  const stored = CONSTANT_BYTES.slice(0, -1).flatMap((bytes, round) => usedBytes(round % 2).map((at) => bytes[at]!));
  return [
    constants(';', [
      ['DRIFT', DRIFT, 'what even rounds add to each rotation, and odd ones take away'],
      ['EVEN_IOTA', maskOf(usedBytes(0)), "bit z says that byte z of an even round's constant may not be zero"],
      ['ODD_IOTA', maskOf(usedBytes(1)), 'the same for odd rounds'],
      ['CONSTANT_BYTES', stored.length, 'the length of round_constants'],
      ['FIRST_LANE', registerOf(0), 'the register of lane (0, 0)'],
    ]),
    [`.equ LAST_CONSTANT, 0x${ROUND_CONSTANTS[ROUNDS - 1]!.toString(16)}`],
    flashTable('round_constants', 'Those bytes of all the other constants.', data('.byte', stored, Array(8).fill(3))),
  ];
}

export function avrKeccak(): Record<string, string> {
  const columns = FIVE.map((x) =>
    macro(
      `column_${x} do, with`,
      FIVE.map((y) => call('\\do', `r${registerOf(x + 5 * y)}`, x + 5 * y, bitsOf(x + 5 * y), '\\with')),
    ),
  );
  const stored = upTo(25).filter((lane) => [0, 1, 4, 7].includes(bitsOf(lane)));
  const free = stored.slice(0, 7).map((lane) => `r${registerOf(lane)}`);
  const lanes = upTo(25).map((lane) => call('\\do', `r${registerOf(lane)}`, lane, Number(COMPLEMENTED.includes(lane))));
  return {
    'native/avr/keccak/lanes.inc': generatedFile(
      ';',
      'avr-keccak.ts',
      [
        ...comment(
          ';',
          'Rho, pi and chi on one slice. A fetch takes a register, the lane x + 5y that pi brings to it,',
          "and that lane's rotation.",
        ),
        ...macro('mix_rows', ROWS.flatMap(rowLines)),
      ],
      [
        ...comment(';', "Each lane's register after chi, its number, and whether it is kept complemented."),
        ...macro('each_lane do', lanes),
      ],
      comment(';', "The same by column: register, number, and the lane's next rotation modulo 8, drift included."),
      ...columns,
      [
        ...comment(';', 'Seven registers whose lanes are in memory when a sweep ends.'),
        ...macro('with_free_registers do, rest:vararg', [call('\\do', ...free, '\\rest')]),
      ],
      ...roundConstants(),
    ),
  };
}
