// Makes a failing input small: first fewer numbers that are not zero, and then smaller ones.

import type { Data, Datum } from '../catalog/index.ts';
import type { Variable } from './subject.ts';

const MOST_TRIES = 2000;

export function shrink(failing: Data, variables: readonly Variable[], fails: (inputs: Data) => boolean): Data {
  let inputs = failing;
  let tries = 0;

  const shrinkOne = ({ name, bounds: { low, high } }: Variable): void => {
    const given = inputs[name]!;
    const simplest = low > 0n ? low : high < 0n ? high : 0n;
    let numbers = typeof given === 'object' ? Array.from(given, BigInt) : [BigInt(given)];
    const datumOf = (values: bigint[]): Datum => {
      if (typeof given !== 'object') return typeof given === 'bigint' ? values[0]! : Number(values[0]);
      return given instanceof Uint8Array ? Uint8Array.from(values, Number) : values.map(Number);
    };
    const attempt = (from: number, count: number, value: bigint): boolean => {
      if (numbers.slice(from, from + count).every((each) => each === value) || ++tries > MOST_TRIES) return false;
      const smaller = numbers.slice().fill(value, from, from + count);
      const candidate = { ...inputs, [name]: datumOf(smaller) };
      if (!fails(candidate)) return false;
      [inputs, numbers] = [candidate, smaller];
      return true;
    };

    for (let count = numbers.length; count >= 1; count = count > 1 ? Math.ceil(count / 2) : 0) {
      for (let from = 0; from < numbers.length; from += count) attempt(from, count, simplest);
    }
    for (const index of numbers.keys()) {
      for (let step = (numbers[index]! - simplest) / 2n; step !== 0n; step /= 2n) {
        while ((numbers[index]! - simplest) / step > 0n && attempt(index, 1, numbers[index]! - step));
      }
    }
  };

  for (let before: Data | undefined; before !== inputs && tries < MOST_TRIES;) {
    before = inputs;
    variables.forEach(shrinkOne);
  }
  return inputs;
}
