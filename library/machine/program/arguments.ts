// What `Program.call` can pass.

import { TwiddleError } from '../../errors.ts';
import { shown } from '../../misuse.ts';

export const INTEGER_TYPES = ['u8', 'i8', 'u16', 'i16', 'u32', 'i32', 'u64', 'i64'] as const;

export type IntegerType = (typeof INTEGER_TYPES)[number];

export type TypedArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | BigUint64Array | BigInt64Array;

export interface TypedInteger {
  readonly kind: 'integer';
  readonly value: bigint;
  readonly bytes: number;
}

export interface SymbolAddress {
  readonly kind: 'symbol';
  readonly name: string;
}

/** A number is a 32-bit integer and a bigint a 64-bit one, each signed or not. An array is passed by a pointer. */
export type PlainArgument = number | bigint | TypedInteger | SymbolAddress | TypedArray;

export interface Secret<Value extends PlainArgument = PlainArgument> {
  readonly kind: 'secret';
  readonly value: Value;
}

export type CallArgument = PlainArgument | Secret;

export const bitsOf = (type: IntegerType): number => Number(type.slice(1));

function checkedInteger(value: number | bigint, bits: number, low: bigint, high: bigint, title: string): TypedInteger {
  if (typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
    const advice = Number.isInteger(value) ? ' Above 2^53, write a bigint.' : '';
    throw new TwiddleError(
      'usage',
      `${typeof value === 'number' ? value : `The argument, ${shown(value)},`} is not an exact whole number.${advice}`,
    );
  }
  if (value < low || value > high) {
    throw new TwiddleError('usage', `${value} does not fit in ${title}, which holds ${low} to ${high}.`);
  }
  return { kind: 'integer', value: BigInt(value), bytes: bits / 8 };
}

export function checkIntegerType(type: IntegerType): void {
  if (INTEGER_TYPES.includes(type)) return;
  const name = typeof type === 'string' ? `"${type as string}"` : `that is ${shown(type)}`;
  throw new TwiddleError('usage', `There is no type ${name}. The types are ${INTEGER_TYPES.join(', ')}.`);
}

export function integer(type: IntegerType, value: number | bigint): TypedInteger {
  checkIntegerType(type);
  const size = 1n << BigInt(bitsOf(type));
  const low = type.startsWith('i') ? -size / 2n : 0n;
  return checkedInteger(value, bitsOf(type), low, low + size - 1n, type);
}

/** Its sign makes no difference to a call, so either reading of its bits will do. */
export function untypedInteger(value: number | bigint, bits: number): TypedInteger {
  const size = 1n << BigInt(bits);
  return checkedInteger(value, bits, -size / 2n, size - 1n, `a ${bits}-bit integer`);
}

type Typing = (value: number | bigint) => TypedInteger;

export const u8: Typing = (value) => integer('u8', value);
export const i8: Typing = (value) => integer('i8', value);
export const u16: Typing = (value) => integer('u16', value);
export const i16: Typing = (value) => integer('i16', value);
export const u32: Typing = (value) => integer('u32', value);
export const i32: Typing = (value) => integer('i32', value);
export const u64: Typing = (value) => integer('u64', value);
export const i64: Typing = (value) => integer('i64', value);

/** The address of one of the program's symbols. */
export function symbol(name: string): SymbolAddress {
  return { kind: 'symbol', name };
}

/** Marks a value, or an array's contents, as secret. The call itself is the same. */
export function secret<Value extends PlainArgument>(value: Value): Secret<Value> {
  return { kind: 'secret', value };
}
