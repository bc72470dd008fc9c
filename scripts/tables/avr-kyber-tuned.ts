// The passes of the AVR's tuned Kyber transforms, as calls of the macros in native/avr/ntt16/tuned. Writing a pass
// follows the range of every pair through it, so a kernel that could overflow is never written.

import { centred } from '../../library/reference/modular.ts';
import { KYBER, zetas } from '../../library/reference/ntt.ts';
import { BIAS, digitsFor, HOLDABLE, productOf, RECIPROCAL_BYTE, reduced, type Digits } from './avr-kyber-digits.ts';
import { type Block, call, comment, constants, generatedFile } from './format.ts';
import { around, hull, minus, plus, proveInside, sizeOf, type Interval } from './interval.ts';
import { upTo } from './lists.ts';
import { cyclicFactorOf, twistFactorsOf } from './ring-factors.ts';

const { q: Q, layers: LAYERS } = KYBER;
const ZETAS = zetas(KYBER);

/** About what a layer adds to a coefficient's size. It decides where to reduce, and nothing rests on it. */
const GROWTH = 3300;

interface Coefficient {
  /** Of the value that it stands for. */
  readonly range: Interval;
  readonly isBiased: boolean;
}

/** Groups that have the same twiddle factors, and so share their code. */
interface Family {
  readonly index: number;
  readonly count: number;
  readonly step: number;
}

interface Transform {
  readonly name: string;
  readonly inputBound: number;
  readonly outputBound: number;
  readonly spanOf: (layer: number) => number;
  readonly factorOf: (layer: number, top: number) => number;
  /** Of the pass over layers 0 to 3, and of that over the rest. */
  readonly families: readonly [readonly Family[], readonly Family[]];
  /** By residue. */
  readonly twist?: readonly number[];
}

/** The bounds are those of basemul.inc: its transforms' input, its factors, and its sums. */
const FORWARD: Transform = {
  name: 'ntt',
  inputBound: 4096,
  outputBound: 9 * Q,
  spanOf: (layer) => 128 >> layer,
  factorOf: (layer, top) => ZETAS[2 ** layer + (top >> (8 - layer))]!,
  families: [[{ index: 0, count: 16, step: 1 }], upTo(16).map((block) => ({ index: 16 * block, count: 2, step: 1 }))],
};

const INVERSE: Transform = {
  name: 'intt',
  inputBound: 4 * (Math.floor(Q / 2) + 128),
  outputBound: Math.floor((3 * Q) / 4),
  spanOf: (layer) => 2 << layer,
  factorOf: (layer, top) => cyclicFactorOf(KYBER, layer, (top >> 1) % 2 ** layer),
  families: [
    [0, 1].map((index) => ({ index, count: 8, step: 32 })),
    upTo(16).map((column) => ({ index: 2 * column, count: 2, step: 1 })),
  ],
  twist: twistFactorsOf(KYBER, -(2 ** 24)),
};

/** The indices that `spans` reach from `index`. The first span parts the first half from the second. */
const groupAt = (index: number, spans: readonly number[]): number[] =>
  spans.reduce((indices, span) => indices.flatMap((each) => [each, each + span]), [index]);

/** Writes one family's calls, and applies each to `coefficients`. */
class GroupWriter {
  readonly lines: string[] = [];
  readonly #transform: Transform;
  readonly #coefficients: Coefficient[];
  /** The pair that each loaded coefficient is in, by index. */
  readonly #pairs = new Map<number, number>();
  #twiddle?: { readonly w: number; readonly digits: Digits };

  constructor(transform: Transform, coefficients: Coefficient[]) {
    this.#transform = transform;
    this.#coefficients = coefficients;
  }

  /** Three layers from `layer` on, on eight coefficients. Those in `loaded` are in their pairs already. */
  threeLayers(layer: number, index: number, loaded: readonly number[] = []): void {
    const spans = upTo(3).map((depth) => this.#transform.spanOf(layer + depth));
    const indices = groupAt(index, spans).sort((a, b) => a - b);
    indices.forEach((each, slot) => loaded.includes(each) || this.#load(each, slot));
    for (const [depth, span] of spans.entries()) {
      const factorAt = (top: number): number => this.#transform.factorOf(layer + depth, top);
      const tops = indices.filter((each) => !(each & span)).sort((a, b) => factorAt(a) - factorAt(b));
      for (const top of tops) this.#butterfly(layer + depth, top);
    }
    if (layer + 3 === LAYERS) for (const each of indices) this.#finish(each);
    // Y goes back the way that it came, and it reaches only upwards.
    for (const slot of [6, 7, 4, 5, 2, 3, 0, 1]) this.#store(indices[slot]!);
  }

  /** Layer 0 keeps seven of its tops in registers, and needs the eighth pair for its bottoms. */
  fourLayers(index: number): void {
    const { spanOf } = this.#transform;
    const tops = groupAt(index, [1, 2, 3].map(spanOf)).sort((a, b) => a - b);
    for (const slot of [7, ...upTo(7)]) {
      const top = tops[slot]!;
      this.#load(top, slot % 7);
      this.#load(top + spanOf(0), 7);
      this.#butterfly(0, top);
      this.#store(top + spanOf(0));
      if (slot === 7) this.#store(top);
    }
    this.threeLayers(1, index, tops.slice(0, 7));
    this.threeLayers(1, index + spanOf(0));
  }

  #write(name: string, index: number, change: Partial<Coefficient> = {}): void {
    this.lines.push(call(name, this.#pairs.get(index)!));
    this.#coefficients[index] = { ...this.#coefficients[index]!, ...change };
  }

  #rangeOf(index: number): Interval {
    return this.#coefficients[index]!.range;
  }

  #load(index: number, slot: number): void {
    this.#pairs.set(index, 2 + 2 * slot);
    const biased = this.#coefficients[index]!.isBiased ? ['biased=1'] : [];
    this.lines.push(call('load', 2 + 2 * slot, `index=${index}`, ...biased));
  }

  #store(index: number): void {
    this.#write('store', index);
  }

  #setBias(index: number, isBiased: boolean): void {
    if (this.#coefficients[index]!.isBiased !== isBiased)
      this.#write(isBiased ? 'bias' : 'unbias', index, { isBiased });
  }

  #reduce(index: number): void {
    this.#setBias(index, true);
    this.#write('reduce', index, { range: reduced(this.#rangeOf(index)), isBiased: false });
  }

  /** Prepares to multiply a coefficient by w, and returns the product's range. */
  #product(index: number, w: number): Interval {
    this.#setBias(index, true);
    if (this.#twiddle?.w !== w) {
      const digits = digitsFor(w, this.#rangeOf(index));
      this.#twiddle = { w, digits };
      const numbers = digits.bytes.flatMap(({ low, high }) => [low, high]);
      this.lines.push(call('twiddle', centred(w, Q), ...numbers, `sign=${digits.sign}`));
    }
    return productOf(this.#rangeOf(index), this.#twiddle.digits);
  }

  /** Sums of sums double in size, so these are reduced while there is room left for the layers to come. */
  #prepareByOne(layer: number, top: number, bottom: number): Interval {
    const room = BIAS - (LAYERS - 1 - layer) * GROWTH;
    const size = (index: number): number => sizeOf(this.#rangeOf(index));
    for (const index of [bottom, top]) if (size(top) + size(bottom) > room) this.#reduce(index);
    this.#setBias(bottom, false);
    this.#twiddle = undefined;
    return this.#rangeOf(bottom);
  }

  #butterfly(layer: number, top: number): void {
    const { spanOf, factorOf, twist } = this.#transform;
    const [bottom, w] = [top + spanOf(layer), factorOf(layer, top)];
    const term = w === 1 ? this.#prepareByOne(layer, top, bottom) : this.#product(bottom, w);
    // Biasing a top serves both outputs at once, and so does taking the bias off at the end.
    if (w !== 1) this.#setBias(top, twist !== undefined || layer < LAYERS - 1);
    const pairs = [top, bottom].map((index) => this.#pairs.get(index)!);
    this.lines.push(call(w === 1 ? 'butterfly_by_one' : 'butterfly', layer, ...pairs));
    const { range, isBiased } = this.#coefficients[top]!;
    this.#coefficients[top] = { range: proveInside('A sum', plus(range, term), HOLDABLE), isBiased };
    this.#coefficients[bottom] = { range: proveInside('A difference', minus(range, term), HOLDABLE), isBiased };
  }

  #finish(index: number): void {
    const { twist, outputBound } = this.#transform;
    if (twist)
      this.#write('twist', index, { range: reduced(this.#product(index, twist[index >> 1]!)), isBiased: false });
    this.#setBias(index, false);
    proveInside('An output', this.#rangeOf(index), around(outputBound));
  }
}

/** Every turn of the loop is written, and so proved. They must come out the same but for their indices. */
function familyLines(transform: Transform, coefficients: Coefficient[], layer: number, family: Family): Block {
  const { index, count, step } = family;
  const turns = upTo(count).map((turn) => {
    const writer = new GroupWriter(transform, coefficients);
    if (layer === 0) writer.fourLayers(index + turn * step);
    else writer.threeLayers(layer, index + turn * step);
    return writer.lines;
  });
  const shapes = new Set(turns.map((lines) => lines.join().replaceAll(/index=\d+/g, '')));
  if (shapes.size > 1) throw new Error(`The groups from coefficient ${index} on need different code.`);
  const loop = call('begin_groups', `count=${count}`, `step=${step}`, `index=${index}`);
  return ['', loop, ...turns[0]!, call('end_loop')];
}

const file = (...blocks: Block[]): string => generatedFile(';', 'avr-kyber-tuned.ts', ...blocks);

function filesOf(transform: Transform): Record<string, string> {
  const coefficients = Array<Coefficient>(256).fill({ range: around(transform.inputBound), isBiased: false });
  const passes = transform.families.map((families, pass) => [
    call('begin_pass', `layer=${4 * pass}`, `layers=${4 - pass}`),
    ...families.flatMap((family) => familyLines(transform, coefficients, 4 * pass, family)),
    call('end_pass'),
  ]);
  const path = `native/avr/ntt16/tuned/${transform.name}`;
  return {
    [`${path}_passes.inc`]: file(comment(';', 'A pair of registers goes by the number of its lower one.'), ...passes),
    [`${path}_constants.inc`]: file(
      constants(';', [
        ['BIAS', BIAS, `${BIAS / Q}q`],
        ['RECIPROCAL_BYTE', RECIPROCAL_BYTE, 'a little more than 2^16 / q'],
        ['INPUT_BOUND', transform.inputBound, 'the passes are proved for inputs of this size,'],
        ['OUTPUT_BOUND', sizeOf(hull(coefficients.map(({ range }) => range))), 'and then give outputs of this'],
      ]),
    ),
  };
}

export const avrKyberTuned = (): Record<string, string> => ({ ...filesOf(FORWARD), ...filesOf(INVERSE) });
