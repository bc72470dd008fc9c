// An operation's inputs: checked where a user gives them, and drawn from a seed where not.

import { hexToBytes } from '@noble/hashes/utils.js';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { TwiddleError } from '../errors.ts';
import { seededStreams } from '../seeds.ts';
import { shown } from '../misuse.ts';
import { boundsOf, type Contract } from './contract.ts';
import type { Entry } from './entries.ts';
import { describeOutOfBounds } from './expectation.ts';
import { byteString, type Data, type Datum, type InputShape, type Scheme } from './operation.ts';

export interface InputDescription extends InputShape {
  readonly name: string;
}

export function describeInputs({ operation, variant }: Entry, contract: Contract): InputDescription[] {
  return operation.inputs.map((name) => {
    const parameter = contract.inputs.find((input) => input.name === name);
    const declared = parameter && { length: parameter.type.length, bounds: boundsOf(parameter), usual: variant.usual };
    const isBytes = operation.scheme && parameter?.type.bits === 8 && parameter.type.length !== undefined;
    return { name, ...declared, ...(isBytes && { isBytes }), ...operation.shapes?.[name] } as InputDescription;
  });
}

const needsBigInt = ({ bounds }: InputShape): boolean => bounds.high > Number.MAX_SAFE_INTEGER;

function fail(problem: string): never {
  throw new TwiddleError('input', `The input ${problem}`);
}

function integer(value: unknown, label: string): number {
  if (typeof value === 'bigint' || Number.isInteger(value)) return Number(value);
  return fail(`${label} must be a whole number, not ${shown(value)}.`);
}

function wideInteger(value: unknown, name: string): bigint {
  const isDigits = typeof value === 'string' && /^(-?\d+|0x[\da-f]+)$/i.test(value);
  if (isDigits || typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value as string);
  if (!Number.isInteger(value)) fail(`${name} must be a whole number, not ${shown(value)}.`);
  return fail(`${name} must be a whole number. JSON's numbers lose digits above 2^53, so write a large one in quotes.`);
}

function fromHex(value: unknown, { name, length, mostBytes }: InputDescription): Uint8Array {
  const wanted = mostBytes
    ? `${name} must be bytes, written as pairs of hexadecimal digits`
    : `${name} must be ${length} bytes, written as ${2 * length!} hexadecimal digits`;
  if (typeof value !== 'string') fail(`${wanted}, not ${shown(value)}.`);
  const stranger = /[^\da-f]/i.exec(value);
  if (stranger) fail(`${wanted}, but character ${stranger.index + 1} is ${JSON.stringify(stranger[0])}.`);
  const isWhole = mostBytes ? value.length % 2 === 0 : value.length === 2 * length!;
  return isWhole ? hexToBytes(value) : fail(`${wanted}, not ${value.length}${mostBytes ? ' digits' : ''}.`);
}

function bytes(value: unknown, description: InputDescription): Uint8Array {
  const { name, length, mostBytes } = description;
  const datum = value instanceof Uint8Array ? value : fromHex(value, description);
  if (mostBytes ? datum.length <= mostBytes : datum.length === length) return datum;
  return fail(`${name} must be ${mostBytes ? `at most ${mostBytes}` : length} bytes, not ${datum.length}.`);
}

function polynomial(value: unknown, { name, length, weight = Infinity }: InputDescription): number[] {
  const elements = Array.isArray(value)
    ? value.flat(2)
    : ArrayBuffer.isView(value)
      ? Array.from(value as Int32Array)
      : undefined;
  if (!elements || elements.length !== length) {
    return fail(`${name} must be an array of ${length} whole numbers${elements ? `, not of ${elements.length}` : ''}.`);
  }
  const coefficients = elements.map((element, index) =>
    Number.isInteger(element) ? (element as number) : integer(element, `${name}[${index}]`),
  );
  const used = coefficients.filter((coefficient) => coefficient !== 0).length;
  return used <= weight
    ? coefficients
    : fail(`${name} may have at most ${weight} coefficients other than zero, not ${used}.`);
}

function checked(value: unknown, description: InputDescription): Datum {
  const { name, length, bounds, isBytes } = description;
  if (isBytes) return bytes(value, description);
  if (typeof value === 'boolean' && length === undefined && bounds.high === 1n) return Number(value);
  const number = needsBigInt(description) ? wideInteger : integer;
  const datum = length === undefined ? number(value, name) : polynomial(value, description);
  const problem = describeOutOfBounds(name, datum, bounds);
  return problem ? fail(problem) : datum;
}

export function drawn(stream: RandomGenerator, shape: InputShape): Datum {
  const { length, bounds, usual: { low, high } = bounds, weight, isBytes } = shape;
  const [least, most] = [Number(low), Number(high)];
  const draw = (): number => uniformInt(stream, least, most);
  if (length === undefined) return needsBigInt(shape) ? uniformBigInt(stream, low, high) : draw();
  const coefficients = Array<number>(length).fill(0);
  if (weight === undefined) return isBytes ? new Uint8Array(length).map(draw) : coefficients.map(draw);
  for (let used = 0; used < weight;) {
    const index = uniformInt(stream, 0, length - 1);
    if (coefficients[index] === 0 && (coefficients[index] = draw()) !== 0) used++;
  }
  return coefficients;
}

function checkedInputs(descriptions: readonly InputDescription[], given: unknown): Data {
  const names = descriptions.map(({ name }) => name);
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    fail(`must be an object with the fields ${names.join(', ')}.`);
  }
  const stranger = Object.keys(given).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new TwiddleError('input', `There is no input "${stranger}". The inputs are ${names.join(', ')}.`);
  }
  return Object.fromEntries(
    descriptions.flatMap((description) => {
      const value = (given as Record<string, unknown>)[description.name];
      return value === undefined ? [] : [[description.name, checked(value, description)]];
    }),
  );
}

/** Fills in what `given` leaves out. Each input has a stream of its own, so giving one does not change the others. */
export function completeInputs(
  descriptions: readonly InputDescription[],
  given: unknown,
  seed: number,
  scheme?: Scheme,
): Data {
  const [nextStream, nextSchemeStream] = [seededStreams(seed), seededStreams(seed)];
  const known = checkedInputs(descriptions, given);
  const random = (length: number): Uint8Array => drawn(nextSchemeStream(), byteString(length)) as Uint8Array;
  const isComplete = Object.keys(known).length === descriptions.length;
  const fitting = isComplete ? undefined : scheme?.seeded?.(known, random);
  return Object.fromEntries(
    descriptions.map(({ name, ...shape }) => {
      const stream = nextStream();
      return [name, known[name] ?? fitting?.[name] ?? drawn(stream, shape)];
    }),
  );
}
