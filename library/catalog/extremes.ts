// The inputs on which arithmetic is most likely to go wrong.

import type { Bounds } from '../assembler/index.ts';
import type { InputDescription } from './inputs.ts';
import type { Data, Datum } from './operation.ts';

/** The ends of a range, and the numbers in it whose bytes make carries run furthest. */
function edgesOf({ low, high }: Bounds): Datum[] {
  const patterns = [
    0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x10000, 0xff00ff, 0x3f_ffff, 0x7f7f_8080, 0x7fbf_ffff,
  ];
  const candidates = [
    low,
    low + 1n,
    high - 1n,
    high,
    ...patterns.flatMap((pattern) => [BigInt(pattern), ~BigInt(pattern)]),
  ];
  const inside = [...new Set(candidates)].filter((value) => value >= low && value <= high);
  return high > Number.MAX_SAFE_INTEGER ? inside : inside.map(Number);
}

/** Polynomials at the ends of their range, with the patterns of signs that line up each layer's sums. */
function extremePolynomials(description: InputDescription, layers: number): Datum[] {
  const { length = 1, bounds, weight = length, isBytes } = description;
  const [low, high] = [Number(bounds.low), Number(bounds.high)];
  const from = (coefficient: (index: number) => number): Datum => {
    const coefficients = Array.from({ length }, (_, index) => (index < weight ? coefficient(index) : 0));
    return isBytes ? Uint8Array.from(coefficients) : coefficients;
  };
  const signs = Array.from({ length: layers }, (_, bit) => from((index) => ((index >> bit) & 1 ? low : high)));
  return [from(() => low), from(() => high), from(() => 0), from((index) => (index === 1 ? high : 0)), ...signs];
}

/** Numbers come in every combination. Polynomials take each pattern together, and once the opposite ends. */
export function extremeInputs(descriptions: readonly InputDescription[]): Data[] {
  const layers = Math.max(0, ...descriptions.map(({ length = 1 }) => Math.ceil(Math.log2(length))));
  if (descriptions.every(({ length }) => length)) {
    const patterns = descriptions.map((description) => extremePolynomials(description, layers));
    const choose = (pattern: (input: number) => number): Data =>
      Object.fromEntries(descriptions.map(({ name }, index) => [name, patterns[index]![pattern(index)]!]));
    return [...patterns[0]!.map((_, pattern) => choose(() => pattern)), choose((index) => index % 2)];
  }
  return descriptions.reduce<Data[]>(
    (inputs, description) => {
      const { name, length, bounds, usual = bounds } = description;
      const values = length
        ? extremePolynomials(description, layers)
        : [...new Set([...edgesOf(bounds), ...edgesOf(usual)])];
      return inputs.flatMap((input) => values.map((value) => ({ ...input, [name]: value })));
    },
    [{}],
  );
}
