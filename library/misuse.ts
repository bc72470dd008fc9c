// JavaScript can pass anything to the library. These turn the wrong kind of value into an error that says so.

import { SPEEDS } from '../emulator/protocol.ts';
import { TwiddleError } from './errors.ts';

/** A value of the wrong kind, for a message. JavaScript would write [5] as 5, which hides what is wrong with it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return `the text "${value}"`;
  if (typeof value === 'bigint') return `the bigint ${value}`;
  if (isList(value)) return value.length === 0 ? 'an empty array' : 'an array';
  if (value instanceof Promise) return 'a promise, which must be awaited first';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** An array or a typed array. */
export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

const isText = (value: unknown): boolean => typeof value === 'string';
const isFunction = (value: unknown): boolean => typeof value === 'function';
const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !isList(value) && !(value instanceof Promise);

export function expectThat(holds: boolean, name: string, wanted: string, given: unknown): void {
  if (!holds) throw new TwiddleError('usage', `${name} must be ${wanted}, not ${shown(given)}.`);
}

export function checkText(name: string, value: string): string {
  expectThat(isText(value), name, 'text', value);
  return value;
}

/** By its tag, which is also right for an array from a test runner's other realm. */
export function checkBytes(name: string, value: Uint8Array): void {
  expectThat(isList(value) && value[Symbol.toStringTag] === 'Uint8Array', name, 'a Uint8Array', value);
}

/** Returns a copy. */
export function checkCoefficients(polynomial: ArrayLike<number>): number[] {
  expectThat(isList(polynomial), 'A polynomial', 'an array of whole numbers', polynomial);
  const copy = Array.from(polynomial);
  for (const coefficient of copy) {
    expectThat(Number.isInteger(coefficient), 'A coefficient', 'a whole number', coefficient);
  }
  return copy;
}

/** One of the library's own objects, told by a field that it has. `source` says where to get one. */
export function checkMadeBy<Value>(name: string, value: Value, field: keyof Value, source: string): void {
  expectThat(isRecord(value) && field in value, name, `what ${source} gives`, value);
}

export const checkBoard = (board: { readonly flash: unknown }): void =>
  checkMadeBy('The board', board, 'flash', 'findBoard');

type Kind = readonly [wanted: string, holds: (value: unknown) => boolean];

const TEXT: Kind = ['text', isText];
const TEXTS: Kind = ['an array of texts', (value) => Array.isArray(value) && value.every(isText)];
const FILES: Kind = ['an array of files', Array.isArray];
const FUNCTION: Kind = ['a function', isFunction];
const DEFINES: Kind = [
  'an object of texts and numbers',
  (value) => isRecord(value) && Object.values(value).every((each) => isText(each) || typeof each === 'number'),
];

/** A name means the same wherever it is an option. Numbers are checked where their ranges are known. */
const OPTION_KINDS = new Map<string, Kind>([
  ...['cpu', 'board', 'pattern', 'paper', 'until', 'returns'].map((name) => [name, TEXT] as const),
  ...['link', 'replace', 'replacements'].map((name) => [name, FILES] as const),
  ...['read', 'filter', 'onProgress'].map((name) => [name, FUNCTION] as const),
  ...['includePaths', 'roots'].map((name) => [name, TEXTS] as const),
  ['edits', ['an object of texts', (value) => isRecord(value) && Object.values(value).every(isText)]],
  ['speed', [`one of ${SPEEDS.join(', ')}`, (value) => SPEEDS.some((speed) => speed === value)]],
  ['defines', DEFINES],
  ['ram', ['{ address, bytes }', isRecord]],
]);

export function checkOptions<Options extends object>(options: Options): Options {
  expectThat(isRecord(options), 'The options', 'an object', options);
  for (const [name, value] of Object.entries(options)) {
    const kind = value === undefined ? undefined : OPTION_KINDS.get(name);
    if (kind) expectThat(kind[1](value), `The option ${name}`, kind[0], value);
  }
  return options;
}
