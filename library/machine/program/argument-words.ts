// A function's arguments, from the words that `call` and the workbench take to the library's values.

import { hexToBytes } from '@noble/hashes/utils.js';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { TwiddleError } from '../../errors.ts';
import { seededStreams } from '../../seeds.ts';
import {
  integer,
  INTEGER_TYPES,
  secret,
  symbol,
  untypedInteger,
  type CallArgument,
  type PlainArgument,
} from './arguments.ts';

export interface ArgumentSources {
  /** Of the random fills. */
  readonly seed: number;
  /** The most that the buffers may have together, which is checked before any is filled. */
  readonly ramBytes: number;
  readonly readFile: (path: string) => Uint8Array;
}

const FORMS = `a number, ${INTEGER_TYPES.join(':, ')}:, buf:, hex:, file:, i16s:, i32s:, sym: or secret:`;
const LONGEST_QUOTE = 40;
const WORDS = { 16: Int16Array, 32: Int32Array };

function fail(problem: string): never {
  throw new TwiddleError('usage', problem);
}

const abridged = (text: string): string => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

function whole(text: string, what: string): bigint {
  const match = /^([+-]?)(\d+|0x[\da-f]+)$/i.exec(text);
  if (!match) fail(`${what} must be a whole number, in decimal or with 0x, not "${abridged(text)}".`);
  return match[1] === '-' ? -BigInt(match[2]!) : BigInt(match[2]!);
}

function within(text: string, what: string, low: number, high: number): number {
  const value = whole(text, what);
  return value >= low && value <= high ? Number(value) : fail(`${what} must be from ${low} to ${high}.`);
}

function fromHex(digits: string): Uint8Array {
  if (/[^\da-f]/i.test(digits)) fail('Only hexadecimal digits may follow hex:, with no 0x and no spaces.');
  if (digits.length % 2 !== 0) fail(`Each byte takes two digits, but there are ${digits.length}.`);
  return hexToBytes(digits);
}

function fromList(list: string, bits: 16 | 32): Uint8Array {
  const numbers = list.split(',').map((text, index) => whole(text.trim(), `Number ${index + 1}`));
  return new Uint8Array(new WORDS[bits](numbers.map((number) => Number(untypedInteger(number, bits).value))).buffer);
}

/** Words from -Q/2 up to just under Q/2. */
function centredWords(bytes: number, bits: 16 | 32, modulus: string, stream: RandomGenerator): Uint8Array {
  const q = within(modulus, 'The modulus', 2, 2 ** bits);
  if (bytes % (bits / 8) !== 0) fail(`${bytes} bytes are not a whole number of ${bits}-bit words.`);
  const low = -Math.floor(q / 2);
  return new Uint8Array(new WORDS[bits](bytes / (bits / 8)).map(() => uniformInt(stream, low, low + q - 1)).buffer);
}

function filled(bytes: number, fill: string, stream: RandomGenerator): Uint8Array {
  if (fill === 'random')
    return new Uint8Array(new Int32Array(Math.ceil(bytes / 4)).map(() => stream.next()).buffer, 0, bytes);
  if (fill.startsWith('mod16:')) return centredWords(bytes, 16, fill.slice('mod16:'.length), stream);
  if (fill.startsWith('mod')) return centredWords(bytes, 32, fill.slice('mod'.length), stream);
  if (!/^-?\d/.test(fill)) fail(`The fill must be a byte, random, modQ or mod16:Q, not "${abridged(fill)}".`);
  return new Uint8Array(bytes).fill(within(fill, 'The fill byte', -128, 255));
}

/** What stands before the first colon, and what follows it if there is one. */
function split(text: string): [string, string | undefined] {
  const colon = text.indexOf(':');
  return colon < 0 ? [text, undefined] : [text.slice(0, colon), text.slice(colon + 1)];
}

function parsePlain(text: string, stream: RandomGenerator, { ramBytes, readFile }: ArgumentSources): PlainArgument {
  const [form, rest] = split(text);
  if (rest === undefined && /^[+-]?\d/.test(text)) return untypedInteger(whole(text, 'It'), 32);
  if (rest === undefined) fail(`It must be ${FORMS}.`);
  if (rest === '') fail(`Something must follow ${form}:.`);
  const type = INTEGER_TYPES.find((each) => each === form);
  if (type) return integer(type, whole(rest, 'Its value'));
  if (form === 'hex') return fromHex(rest);
  if (form === 'file') return readFile(rest);
  if (form === 'i16s' || form === 'i32s') return fromList(rest, form === 'i16s' ? 16 : 32);
  if (form === 'sym') return symbol(rest);
  if (form !== 'buf') fail(`It must be ${FORMS}.`);
  const [size, fill = '0'] = split(rest);
  const bytes = within(size, 'The size in bytes', 0, 2 ** 32 - 1);
  return filled(checkRoom(bytes, ramBytes), fill, stream);
}

function checkRoom(bytes: number, room: number): number {
  if (bytes <= room) return bytes;
  throw new TwiddleError('layout', `${bytes} bytes do not fit in RAM, which has room for at most ${room} more.`);
}

/** Every buffer is a `Uint8Array`. */
export function parseArgumentWords(words: readonly string[], sources: ArgumentSources): CallArgument[] {
  const nextStream = seededStreams(sources.seed);
  let room = sources.ramBytes;
  return words.map((word, index) => {
    const text = word.replace(/^(secret:)+(?=.)/, '');
    try {
      const value = parsePlain(text, nextStream(), { ...sources, ramBytes: room });
      if (value instanceof Uint8Array) room -= checkRoom(value.length, room);
      return text === word ? value : secret(value);
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      const { kind, message, location } = error as TwiddleError;
      throw new TwiddleError(kind, `Argument ${index + 1}, "${abridged(word)}": ${message}`, location);
    }
  });
}
