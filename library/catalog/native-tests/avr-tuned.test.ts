// The AVR's tuned kernels: their cycles, and the inputs that take their registers to the ends of their ranges.

import { describe, expect, test } from 'vitest';
import { dilithium, modular } from '../../reference/index.ts';
import { Kernel } from '../index.ts';

const { Q, ROOT, ZETAS } = dilithium;
const { byteMultiples, centred, inverse, multiply, power } = modular;

const load = (id) => Kernel.load(id, { cpu: 'avr' });

test.each([
  ['keccak/permute/tuned', 69_247],
  ['dilithium/ntt/tuned', 89_914],
  ['dilithium/intt/tuned', 93_201],
  ['dilithium/ntt/compact', 100_863],
  ['dilithium/intt/compact', 112_526],
  ['kyber/ntt/tuned', 29_905],
  ['kyber/intt/tuned', 35_517],
])('%s takes %d cycles', async (id, cycles) => {
  expect((await load(id)).run().cycles).toBe(cycles);
});

test('the multiplication is right where its sum of rows is furthest from zero', async () => {
  const kernel = await load('dilithium/modmul/tuned');
  const sumOf = (b, sign) => byteMultiples(b, Q).reduce((sum, each) => sum + Math.max(sign * each, 0), 0);
  const constants = Array.from({ length: 20_000 }, (_, step) => 419 * step);
  for (const sign of [1, -1]) {
    const b = constants.reduce((worst, each) => (sumOf(each, sign) > sumOf(worst, sign) ? each : worst));
    const a = byteMultiples(b, Q).reduce((sum, each, byte) => sum + (sign * each > 0 ? 255 << (8 * byte) : 0), 0);
    expect(sumOf(b, sign) / Q).toBeCloseTo(0.99, 1);
    expect(kernel.run({ input: { a, b } }).correct).toBe(true);
  }
});

describe('with every byte of a pass’s input at an end of its range', () => {
  const FORWARD = { spanOf: (layer) => 128 >> layer, factorOf: (layer, top) => ZETAS[(256 + top) >> (8 - layer)] };
  const CYCLIC = {
    spanOf: (layer) => 1 << layer,
    factorOf: (layer, top) => power(ROOT, 512 - (256 >> layer) * (top % (1 << layer)), Q),
  };
  /** A number below q/4 or above q could be held as another, so the third byte stays between those. */
  const EXTREMES = [0x21, 0x7e].flatMap((third) => [0, 0xff, 0xff00, 0xffff].map((low) => (third << 16) + low));

  /** For each layer, what undoes the butterfly at each top coefficient. */
  const undoingFactors = ({ factorOf }, layers) =>
    Array.from({ length: layers }, (_, layer) => {
      const inverses = new Map();
      return Array.from({ length: 256 }, (_, top) => {
        const w = factorOf(layer, top);
        return inverses.get(w) ?? inverses.set(w, inverse(2 * w, Q)).get(w);
      });
    });

  /** The input that these layers turn into `values`. */
  function undone(values, { spanOf }, factors) {
    const a = [...values];
    for (let layer = factors.length - 1; layer >= 0; layer--) {
      const span = spanOf(layer);
      for (const top of a.keys()) {
        if (top & span) continue;
        const [x, y] = [a[top], a[top + span]];
        [a[top], a[top + span]] = [multiply(x + y, (Q + 1) / 2, Q), multiply(x - y, factors[layer][top], Q)];
      }
    }
    return a.map((each) => centred(each, Q));
  }

  test.each([
    ['ntt', 'tuned', FORWARD],
    ['ntt', 'compact', FORWARD],
    ['intt', 'tuned', CYCLIC],
    ['intt', 'compact', CYCLIC],
  ])('dilithium/%s/%s is right', async (name, variant, transform) => {
    const kernel = await load(`dilithium/${name}/${variant}`);
    const [, text] = [...kernel.sources].find(([path]) => path.endsWith('passes.inc'));
    const passes = text.split('begin_pass').slice(1);
    for (const layers of [0, 2, 4, 6]) {
      // The compact kernels' last pass has no offsets.
      const offsets = Array.from(passes[layers / 2]?.matchAll(/offset=(\d+)/g) ?? [], (match) => Number(match[1]));
      const familyOf = (index) => (transform === FORWARD ? index >> (8 - layers) : index % (1 << layers));
      const factors = undoingFactors(transform, layers);
      const wrong = EXTREMES.filter((held) => {
        const values = Array.from({ length: 256 }, (_, index) => held - (offsets[familyOf(index)] ?? 0));
        return !kernel.run({ input: { a: undone(values, transform, factors) } }).correct;
      });
      expect(wrong, `after ${layers} layers`).toEqual([]);
    }
  });
});

test.each([1, -1])('Kyber’s NTT is right when each layer adds a large product of sign %d', async (sign) => {
  const kernel = await load('kyber/ntt/tuned');
  const firstOutput = (a) => {
    const { correct, outputs } = kernel.run({ input: { a } });
    expect(correct).toBe(true);
    return sign * outputs.a[0];
  };
  let best = Array(256)
    .fill(0)
    .with(0, sign * 4096);
  for (let span = 128; span >= 2; span /= 2) {
    const tries = Array.from({ length: 16 }, (_, step) => best.with(span, 541 * step - 4096));
    const sizes = tries.map(firstOutput);
    best = tries[sizes.indexOf(Math.max(...sizes))];
  }
  expect(firstOutput(best)).toBeGreaterThan(3 * 3329);
});
