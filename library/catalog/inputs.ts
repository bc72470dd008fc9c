// An operation's inputs: checked where a user gives them, and drawn from a seed where not.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Bounds, ValueType } from '../assembler/index.ts';
import { TwiddleError } from '../errors.ts';
import { boundsOf, type Contract } from './contract.ts';
import { describeOutOfBounds } from './expectation.ts';
import type { Data, Datum, Operation } from './operation.ts';

export interface InputDescription {
  readonly name: string;
  /** Of a polynomial. Missing for a number. */
  readonly length?: number;
  /** Of each element. */
  readonly bounds: Bounds;
  /** What a seed draws from, where that is less than the bounds allow. */
  readonly usual?: Bounds;
}

const ANY_WORD: ValueType = { signed: true, bits: 32 };

export function describeInputs(operation: Operation, contract: Contract): InputDescription[] {
  return operation.inputs.map((name) => {
    if (operation.prepared?.from.includes(name)) {
      const half = BigInt(operation.modulus!) / 2n;
      return { name, bounds: boundsOf({ type: ANY_WORD }), usual: { low: -half, high: half } };
    }
    const parameter = contract.inputs.find((input) => input.name === name)!;
    return { name, length: parameter.type.length, bounds: boundsOf(parameter) };
  });
}

function checked(value: unknown, { name, length, bounds }: InputDescription): Datum {
  const fail = (problem: string): never => {
    throw new TwiddleError('input', `The input ${problem}`);
  };
  const integer = (element: unknown, label: string): number =>
    typeof element === 'number' && Number.isInteger(element)
      ? element
      : fail(
          `${label} must be a whole number, not ${typeof element === 'string' ? `the text "${element}"` : String(element)}.`,
        );
  const elements =
    Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : undefined;
  if (elements?.length !== length) {
    const wanted = length === undefined ? 'one whole number' : `an array of ${length} whole numbers`;
    fail(`${name} must be ${wanted}${elements ? `, not an array of ${elements.length}` : ''}.`);
  }
  const datum = elements?.map((element, index) => integer(element, `${name}[${index}]`)) ?? integer(value, name);
  const problem = describeOutOfBounds(name, datum, bounds);
  return problem ? fail(problem) : datum;
}

/** Fills in what `given` leaves out. Each input has a stream of its own, so giving one does not change the others. */
export function completeInputs(descriptions: readonly InputDescription[], given: unknown, seed: number): Data {
  if (!Number.isInteger(seed) || seed < 0 || seed >= 2 ** 32) {
    throw new TwiddleError('usage', `The seed must be a whole number from 0 to 4294967295, not ${seed}.`);
  }
  const names = descriptions.map(({ name }) => name);
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new TwiddleError('input', `The input must be an object with the fields ${names.join(', ')}.`);
  }
  const stranger = Object.keys(given).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new TwiddleError('input', `There is no input "${stranger}". The inputs are ${names.join(', ')}.`);
  }
  const streams = xoroshiro128plus(seed);
  return Object.fromEntries(
    descriptions.map((description) => {
      streams.jump();
      const { name, length, bounds, usual = bounds } = description;
      const value = (given as Record<string, unknown>)[name];
      if (value !== undefined) return [name, checked(value, description)];
      const stream = streams.clone();
      const draw = (): number => uniformInt(stream, Number(usual.low), Number(usual.high));
      return [name, length === undefined ? draw() : Array.from({ length }, draw)];
    }),
  );
}
