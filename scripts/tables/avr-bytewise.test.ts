import { expect, test } from 'vitest';
import { folded, product } from './avr-bytewise.ts';
import { digitsFor, productOf } from './avr-kyber-digits.ts';
import { around, between } from './interval.ts';

const held = (low, high) => ({ range: between(low, high), offset: 0 });

test('a fold is proved only for the words that it is right for', () => {
  expect(folded(held(0, 2 ** 31 - 1), false).range).toEqual(between(0, 10_477_312));
  expect(folded(held(0, 2 ** 32 - 1), true).range).toEqual(between(0, 12_574_208));
  expect(() => folded(held(0, 2 ** 31), false)).toThrow(/A word that is folded may reach/);
  expect(() => folded(held(-1, 0), true)).toThrow(/A word that is folded may reach/);
});

test('a product is proved only for operands that fit their registers', () => {
  expect(() => product(held(0, 2 ** 24), [1, 256, 65_536])).toThrow(/An operand may reach/);
  expect(() => productOf(around(30_000), digitsFor(17, around(4096)))).toThrow(/A biased pair may reach/);
});
