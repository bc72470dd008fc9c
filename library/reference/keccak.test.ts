import { keccakP } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deinterleave, fromBytes, interleave, permute, STATE_BYTES, toBytes } from './keccak.ts';

const states = fc.uint8Array({ minLength: STATE_BYTES, maxLength: STATE_BYTES });

test('the permutation equals that of @noble/hashes', () => {
  const agrees = fc.property(states, (bytes) => {
    const expected = bytes.slice();
    keccakP(new Uint32Array(expected.buffer));
    expect(toBytes(permute(fromBytes(bytes)))).toEqual(expected);
  });
  fc.assert(agrees, { seed: 1, numRuns: 30, examples: [[new Uint8Array(STATE_BYTES)]] });
});

test('interleaving parts the even bits of a lane from the odd ones', () => {
  const lanes = [0x5555_5555_5555_5555n, 0x8000_0000_0000_0004n];
  const words = [0xffff_ffff, 0, 2, 0x8000_0000];
  expect(interleave(lanes)).toEqual(words);
  expect(deinterleave(words)).toEqual(lanes);
});
