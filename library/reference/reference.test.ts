import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inverseNtt, N, ntt, Q, ROOT, ZETAS } from './dilithium.ts';
import { barrettScaled, bitReverse, centred, inverseModPowerOfTwo, mod, multiply, power } from './modular.ts';
import {
  backward,
  baseProduct,
  CYCLIC_17,
  forward,
  KYBER,
  RING_17,
  RING_257,
  RING_7681,
  RING_769,
  zetas,
} from './ntt.ts';
import { negacyclicProduct } from './polynomial.ts';

const polynomial = fc.array(fc.integer({ min: 0, max: Q - 1 }), { minLength: N, maxLength: N });
const FEW = { seed: 1, numRuns: 3 };

test('the twiddle factors begin as in FIPS 204, Appendix B', () => {
  expect(ZETAS.slice(1, 5)).toEqual([4808194, 3765607, 3761513, 5178923]);
});

test('the NTT evaluates a polynomial at the odd powers of the root, in bit-reversed order', () => {
  fc.assert(
    fc.property(polynomial, (a) => {
      const at = (point) => a.reduceRight((sum, coefficient) => mod(multiply(sum, point, Q) + coefficient, Q), 0);
      expect(ntt(a)).toEqual(a.map((_, index) => at(power(ROOT, 2 * bitReverse(index, 8) + 1, Q))));
    }),
    FEW,
  );
});

test('the inverse undoes the NTT', () => {
  fc.assert(
    fc.property(polynomial, (a) => void expect(inverseNtt(ntt(a))).toEqual(a)),
    FEW,
  );
});

test('the schoolbook product wraps with a change of sign, and agrees with the NTT', () => {
  expect(negacyclicProduct([0, 1], [2, 3])).toEqual([-3, 2]);
  fc.assert(
    fc.property(polynomial, polynomial, (a, b) => {
      const other = ntt(b);
      expect(negacyclicProduct(a, b, Q)).toEqual(
        inverseNtt(ntt(a).map((value, index) => multiply(value, other[index], Q))),
      );
    }),
    FEW,
  );
});

test("Kyber's twiddle factors begin as in FIPS 203, Appendix A", () => {
  expect(zetas(KYBER).slice(1, 5)).toEqual([1729, 2580, 3289, 2642]);
});

test.each([KYBER, RING_257, RING_769, RING_7681])('the transform modulo $q gives the schoolbook product', (ring) => {
  fc.assert(
    fc.property(polynomial, polynomial, (a, b) => {
      expect(backward(ring, baseProduct(ring, forward(ring, a), forward(ring, b)))).toEqual(
        negacyclicProduct(a, b, ring.q),
      );
    }),
    FEW,
  );
});

test.each([
  { ring: RING_17, points: [2, -2, 8, -8] },
  { ring: CYCLIC_17, points: [1, -1, 4, -4, 2, -2, 8, -8] },
])('the transform modulo 17 evaluates at $points, and is undone', ({ ring, points }) => {
  const a = [3, 1, 4, 16, 5, 9, 2, 6].slice(0, points.length);
  const values = points.map((point) => a.reduceRight((sum, coefficient) => mod(sum * point + coefficient, 17), 0));
  expect(forward(ring, a)).toEqual(values);
  expect(backward(ring, values)).toEqual(a);
});

test('centring takes the representative nearest to zero', () => {
  expect([8, 9, -8, -9, 17].map((value) => centred(value, 17))).toEqual([8, -8, -8, 8, 0]);
});

test("Barrett's constant is rounded, not truncated", () => {
  expect([1, -1].map((b) => barrettScaled(b, Q))).toEqual([513, -513]);
});

test('1/q modulo 2^32', () => {
  expect(inverseModPowerOfTwo(BigInt(Q), 32)).toBe(58728449n);
});

test('residues are exact on both sides of 2^53', () => {
  const values = fc.oneof(fc.maxSafeInteger(), fc.constantFrom(2 ** 53 - 1, 1 - 2 ** 53, 2 ** 53, -(2 ** 70)));
  const agrees = fc.property(values, fc.integer({ min: 1 }), (value, q) => {
    expect(mod(value, q)).toBe(Number(((BigInt(value) % BigInt(q)) + BigInt(q)) % BigInt(q)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test('the schoolbook product is exact for a modulus of 31 bits, and refuses integers that it would round', () => {
  const [a, b, q] = [1_000_000_007, 999_999_937, 2 ** 31 - 1];
  expect(negacyclicProduct([0, a], [0, b], q)).toEqual([mod(-BigInt(a) * BigInt(b), q), 0]);
  expect(() => negacyclicProduct([0, a], [0, b])).toThrow('may pass 2^53');
});

test('a root of the wrong order is refused, with one that would do', () => {
  const a = Array(512).fill(1);
  const ring = { q: 12289, root: 7, layers: 9 };
  expect(() => forward(ring, a)).toThrow('order 1024 modulo 12289, and 7 is none. 10302 would do.');
  expect(backward({ ...ring, root: 10302 }, forward({ ...ring, root: 10302 }, a))).toEqual(a);
  expect(() => backward({ ...KYBER, layers: 8 }, a)).toThrow('only if q is 1 more than a multiple of 512');
});
