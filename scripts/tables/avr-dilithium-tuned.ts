// The passes of the AVR's tuned and compact Dilithium transforms, as calls of the macros in native/avr/dilithium/tuned.
// Writing a pass follows the range of every register through it, so a kernel that could overflow is never written.

import { N, Q } from '../../library/reference/dilithium.ts';
import { byteMultiples, mod } from '../../library/reference/modular.ts';
import { coarseLift, difference, exactLift, folded, lifted, needsWideFold, product } from './avr-bytewise.ts';
import { smallestMultiples, sum, tableProduct, TOP_BYTE, type Held } from './avr-bytewise.ts';
import { flashTable } from './avr-flash.ts';
import { cyclicFactor, forwardFactor, R_MOD_Q, twistFactors } from './dilithium-factors.ts';
import { type Block, call, comment, constants, generatedFile } from './format.ts';
import { around, between, proveInside, shifted } from './interval.ts';
import { upTo } from './lists.ts';

const FOLDER = 'native/avr/dilithium/tuned';

const PRELIFT_BYTE = 0x40;
const CENTRE_BYTE = 0x5f;
const CENTRE = CENTRE_BYTE * 2 ** 16;
const FORWARD_BOUND = Math.floor(3.01 * Q);
const INVERSE_BOUND = Math.floor((3 * Q) / 4);

const INPUT: Held = { range: shifted(around(Q - 1), 2 ** 23), offset: 2 ** 23 };
const TWIST = twistFactors(R_MOD_Q);

/** The groups of a pass that have the same twiddle factors, and so share their code. */
interface Family {
  /** Of the first group's a. */
  readonly index: number;
  readonly count: number;
  readonly step: number;
  /** For the first layer, then for a with b, then for c with d. */
  readonly factors: readonly [number, number, number];
}

interface Pass {
  readonly layer: number;
  readonly firstSpan: number;
  readonly secondSpan: number;
  readonly families: readonly Family[];
}

function forwardPass(layer: number): Pass {
  const span = 64 >> layer;
  const families = upTo(2 ** layer).map((block): Family => {
    const halves = [0, 1].map((half) => forwardFactor(layer + 1, 2 * block + half)) as [number, number];
    return { index: 4 * span * block, count: span, step: 1, factors: [forwardFactor(layer, block), ...halves] };
  });
  return { layer, firstSpan: 2 * span, secondSpan: span, families };
}

function inversePass(layer: number): Pass {
  const span = 2 ** layer;
  const families = upTo(span).map((index): Family => {
    const halves = [0, span].map((half) => cyclicFactor(layer + 1, index + half)) as [number, number];
    return { index, count: 64 / span, step: 4 * span, factors: [cyclicFactor(layer, index), ...halves] };
  });
  return { layer, firstSpan: span, secondSpan: 2 * span, families };
}

/** A lift of the top byte is written as such. */
const written = (lift: number): string => (lift !== 0 && lift % TOP_BYTE === 0 ? `${lift / TOP_BYTE}<<24` : `${lift}`);
const flag = (isWide: boolean): string => `wide=${Number(isWide)}`;
const lifts = (lift: number, relift: number): string[] => [`lift=${written(lift)}`, `relift=${written(relift)}`];

/** Says the factor, and multiplies by it. The macros only copy an operand whose factor is 1. */
function multiplied(lines: string[], operand: Held, w: number): Held {
  lines.push(call('twiddle', ...smallestMultiples(w)));
  return w === 1 ? operand : product(operand, smallestMultiples(w));
}

/** The macro `spread`, with the lifts that `choose` gives for its difference and then for its sum. */
function spread(top: Held, term: Held, choose: (word: Held) => number) {
  const lift = choose(difference(top, term));
  const relift = choose(lifted(sum(top, term), lift));
  const words: [Held, Held] = [lifted(sum(top, term), lift + relift), lifted(difference(top, term), lift)];
  return { lift, relift, words, isWide: words.some(needsWideFold) };
}

function foldedProduct(term: Held) {
  const lift = coarseLift(term);
  const isWide = needsWideFold(lifted(term, lift));
  return { lift, isWide, term: folded(lifted(term, lift), isWide) };
}

/** Returns a, b, c and d. */
function firstLayer(lines: string[], input: Held, w: number): [Held, Held, Held, Held] {
  const term = multiplied(lines, input, w);
  const top = lifted(input, PRELIFT_BYTE * TOP_BYTE);
  const { lift, relift, words, isWide } = spread(top, term, coarseLift);
  lines.push(call('butterfly_bd', ...lifts(lift + PRELIFT_BYTE * TOP_BYTE, relift), flag(isWide)));
  const small = w === 1 ? { lift: 0, isWide: false, term } : foldedProduct(term);
  lines.push(call('butterfly_ac', `lift=${written(small.lift)}`, flag(small.isWide)));
  const b = w === 1 ? words[0] : folded(words[0], isWide);
  return [sum(top, small.term), b, difference(top, small.term), folded(words[1], isWide)];
}

/** The names of a second layer's two coefficients in the macros, and their indices. */
interface Place {
  readonly names: readonly [string, string];
  readonly indices: readonly [number, number];
}

/** Writes one butterfly of a second layer, from its product on, and returns what it stores. */
type Ending = (lines: string[], top: Held, term: Held, place: Place) => Held[];

const folding =
  (name: string, choose: (word: Held) => number): Ending =>
  (lines, top, term, { names }) => {
    const { lift, relift, words, isWide } = spread(top, term, choose);
    lines.push(call(name, ...names, ...lifts(lift, relift), flag(isWide)));
    return words.map((word) => folded(word, isWide));
  };

const stored = folding('butterfly_stored', coarseLift);
const storedWithoutOffset = folding('butterfly_stored', (word) => exactLift(word));

const proveForward = ({ range }: Held): unknown => proveInside('An output', range, around(FORWARD_BOUND));
const proveInverse = ({ range }: Held): unknown =>
  proveInside('An output', shifted(range, -CENTRE), around(INVERSE_BOUND));

const last: Ending = (lines, top, whole, { names }) => {
  const small = foldedProduct(whole);
  const nearZero = (word: Held): number => exactLift(word, 0, Math.floor((word.range.low - word.range.high - Q) / 2));
  const { lift, relift, words } = spread(top, small.term, nearZero);
  lines.push(call('butterfly_last', ...names, written(small.lift), flag(small.isWide), ...lifts(lift, relift)));
  words.forEach(proveForward);
  return words;
};

const twisted: Ending = (lines, top, term, place) =>
  folding('butterfly_held', coarseLift)(lines, top, term, place).map((output, side) => {
    const multiples = smallestMultiples(TWIST[place.indices[side]!]!);
    const word = product(output, multiples);
    const lift = exactLift(word, CENTRE);
    const isWide = needsWideFold(lifted(word, lift));
    const name = side === 0 ? 'twist_sum' : 'twist_difference';
    lines.push(call('twiddle', ...multiples), call(name, place.names[side]!, `lift=${lift}`, flag(isWide)));
    const result = folded(lifted(word, lift), isWide);
    proveInverse(result);
    return result;
  });

function placesOf({ firstSpan, secondSpan }: Pass, index: number): [Place, Place] {
  return [
    { names: ['A', 'B'], indices: [index, index + secondSpan] },
    { names: ['C', 'D'], indices: [index + firstSpan, index + firstSpan + secondSpan] },
  ];
}

/** What all of a family's groups find in `memory`. They share their code, so it must be one thing. */
function inputOf(memory: readonly Held[], pass: Pass, { index, count, step }: Family): Held {
  const indices = upTo(count).flatMap((turn) => placesOf(pass, index + turn * step).flatMap((place) => place.indices));
  if (indices.some((each) => memory[each] !== memory[index])) throw new Error(`Group ${index} has unlike inputs.`);
  return memory[index]!;
}

function familyLines(memory: Held[], pass: Pass, family: Family, ending: Ending): Block {
  const { index, count, step, factors } = family;
  const input = inputOf(memory, pass, family);
  const lines = ['', call('group', index, `offset=${input.offset}`)];
  // Y starts at d, which is loaded first, unless it can reach the whole group from a.
  const start = pass.firstSpan + pass.secondSpan < 16 ? 'A' : 'D';
  if (count > 1) lines.push(call('begin_loop', 'OUTER_COUNTER', `count=${count}`, `step=${step}`, `index=${start}`));
  else if (start === 'A' && index % 16 === 0) lines.push(call('move_window', '4*A'));
  const held = firstLayer(lines, input, factors[0]);
  for (const [half, place] of placesOf(pass, index).entries()) {
    const outputs = ending(lines, held[2 * half]!, multiplied(lines, held[2 * half + 1]!, factors[half + 1]!), place);
    for (const turn of upTo(count)) place.indices.forEach((at, side) => (memory[at + turn * step] = outputs[side]!));
  }
  return count > 1 ? [...lines, call('end_loop')] : lines;
}

/** One pass for each ending, and what they leave in memory. */
function passes(passAt: (layer: number) => Pass, endings: readonly Ending[]): { blocks: Block[]; memory: Held[] } {
  const memory = Array<Held>(N).fill(INPUT);
  const blocks = endings.map((ending, number) => {
    const pass = passAt(2 * number);
    return [
      call('begin_pass', `layer=${pass.layer}`, `first_span=${pass.firstSpan}`, `second_span=${pass.secondSpan}`),
      ...pass.families.flatMap((family) => familyLines(memory, pass, family, ending)),
      call('end_pass'),
    ];
  });
  return { blocks, memory };
}

/** The macro `table_butterfly`. */
function tableButterfly(top: Held, bottom: Held, w: number): [Held, Held] {
  const [raised, term] = [lifted(top, 256 * Q), tableProduct(bottom, w)];
  return [folded(sum(raised, term), true), folded(difference(raised, term), true)];
}

/** Proves one butterfly of from_table.inc's second layer, and returns the factors that it reads. */
type TableEnding = (top: Held, bottom: Held, w: number, place: Place) => number[];

const lastFromTable: TableEnding = (top, bottom, w) => {
  const term = folded(lifted(tableProduct(bottom, w), 256 * Q), true);
  [sum(top, term), difference(top, term)].forEach(proveForward);
  return [w];
};

const twistedFromTable: TableEnding = (top, bottom, w, { indices }) => {
  const factors = indices.map((index) => TWIST[index]!);
  for (const [side, output] of tableButterfly(top, bottom, w).entries()) {
    proveInverse(folded(lifted(tableProduct(output, factors[side]!), 255 * Q + CENTRE), true));
  }
  return [w, ...factors.toReversed()];
};

function tableLines(memory: readonly Held[], pass: Pass, ending: TableEnding): Block {
  return pass.families.flatMap((family) => {
    const input = inputOf(memory, pass, family);
    proveInside('An offset before the table', between(input.offset, input.offset), between(0, 0));
    const [w, ...halves] = family.factors;
    const outputs = tableButterfly(input, input, w);
    const places = placesOf(pass, family.index);
    const rest = outputs.flatMap((output, half) => ending(output, output, halves[half]!, places[half]!));
    return [w, ...rest].map((factor) => call('multiples', ...byteMultiples(mod(factor, Q), Q)));
  });
}

const file = (...blocks: Block[]): string => generatedFile(';', 'avr-dilithium-tuned.ts', ...blocks);

function transform(name: string, passAt: (layer: number) => Pass, ending: Ending, fromTable: TableEnding) {
  const compact = passes(passAt, [stored, stored, storedWithoutOffset]);
  const table = tableLines(compact.memory, passAt(6), fromTable);
  return {
    [`${FOLDER}/${name}_passes.inc`]: file(...passes(passAt, [stored, stored, stored, ending]).blocks),
    [`${FOLDER}/${name}_compact_passes.inc`]: file(...compact.blocks),
    [`${FOLDER}/${name}_compact_twiddles.inc`]: file(
      flashTable(`${name}_twiddles`, 'Each factor w as w, 256w and 256^2 w (mod q), in the order of use.', table),
    ),
  };
}

export function avrDilithiumTuned(): Record<string, string> {
  return {
    [`${FOLDER}/offsets.inc`]: file(
      comment(';', 'The generator proves its passes for these constants.'),
      constants(';', [
        ['PRELIFT_BYTE', PRELIFT_BYTE, "a top coefficient's fourth byte"],
        ['CENTRE_BYTE', CENTRE_BYTE, "the third byte of about half a wide fold's range"],
        ['FORWARD_BOUND', FORWARD_BOUND, '3.01q, which no output of an NTT exceeds in size'],
        ['INVERSE_BOUND', INVERSE_BOUND, '3q/4, the same for an inverse'],
      ]),
    ),
    ...transform('ntt', forwardPass, last, lastFromTable),
    ...transform('intt', inversePass, twisted, twistedFromTable),
  };
}
