// For tests: making polynomials, and asking what a kernel does with them.

import type { Data } from '../operation.ts';
import { record } from '../exploration/recording.ts';
import type { Kernel } from '../kernel.ts';

export const upTo = (length: number): number[] => [...Array(length).keys()];

export const polynomial = <Item>(coefficient: (index: number) => Item, length = 256): Item[] =>
  upTo(length).map(coefficient);

export const filled = <Item>(length: number, value: Item): Item[] => Array<Item>(length).fill(value);

/** Zero but for the coefficients that are given by their degrees. */
export const sparse = (coefficients: Record<number, number>): number[] => Object.assign(filled(256, 0), coefficients);

/** Kyber's NTT would overflow 16 bits on this, if it used half-approximate Barrett multiplication. */
export const BARRETT_OVERFLOW: number[] = sparse({
  2: 895,
  4: 1274,
  8: -774,
  16: -520,
  32: -1292,
  64: -1035,
  128: 511,
});

export const largest = (values: readonly (number | bigint)[]): number =>
  values.reduce<number>((most, value) => Math.max(most, Math.abs(Number(value))), 0);

/** Of the values whose annotations give them one of these names. */
export const largestNamed = (kernel: Kernel, input: Data, ...names: string[]): number =>
  largest(record(kernel, { input }).trace.values.flatMap(({ name, value }) => (names.includes(name) ? value : [])));

export const problems = (kernel: Kernel, inputs: readonly Data[]): string[] =>
  inputs.flatMap((input) => kernel.run({ input, withRegions: false }).problem ?? []);
