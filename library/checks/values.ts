// An input's values and bounds, as users write them.

import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bounds, ValueType } from '../assembler/index.ts';
import { toBytes } from '../catalog/contract.ts';
import type { Datum } from '../catalog/index.ts';
import { TwiddleError } from '../errors.ts';
import { expectThat } from '../misuse.ts';

/** As the command `call` takes it. */
export function wordOf(type: ValueType, datum: Datum): string {
  if (typeof datum !== 'object')
    return type.bits === 32 ? `${datum}` : `${type.signed ? 'i' : 'u'}${type.bits}:${datum}`;
  const bytes = toBytes(datum, type);
  if (bytes.every((byte) => byte === bytes[0])) return `buf:${bytes.length}${bytes[0] ? `:${bytes[0]}` : ''}`;
  return type.bits === 16 || type.bits === 32 ? `i${type.bits}s:${datum.join(',')}` : `hex:${bytesToHex(bytes)}`;
}

export function boundsWithin(within: readonly [number, number]): Bounds {
  const isPair = Array.isArray(within) && within.length === 2 && within.every(Number.isSafeInteger);
  expectThat(isPair, 'The option within', 'two whole numbers, as in [-2, 2]', within);
  const [low, high] = within;
  if (low > high) throw new TwiddleError('usage', `The range ${low}..${high} is empty. Put the lower bound first.`);
  return { low: BigInt(low), high: BigInt(high) };
}
