// What only the tuned ML-DSA has, on the inputs that seeds and published vectors seldom or never give it.

import { shake128 } from '@noble/hashes/sha3.js';
import { describe, expect, test } from 'vitest';
import { check } from '../../checks/index.ts';
import { u8 } from '../../machine/index.ts';
import { dilithium, modular } from '../../reference/index.ts';
import { Kernel } from '../index.ts';
import { upTo } from './inputs.testing.ts';

const { N, Q } = dilithium;
const load = (level, step, cpu) => Kernel.load(`ml-dsa-${level}/${step}/tuned`, { cpu });
const call = ({ program }, symbol, args) => program.call(symbol, args, { buffers: program.firstFreeAddress });
const triples = (numbers) => Uint8Array.from(numbers.flatMap((each) => [each, each >> 8, each >> 16]));
const fromTriples = (bytes) => upTo(bytes.length / 3).map((i) => Buffer.from(bytes).readUintLE(3 * i, 3));

const LEVELS = [
  { level: 44, tau: 39, eta: 2, secrets: 8 },
  { level: 65, tau: 49, eta: 4, secrets: 11 },
  { level: 87, tau: 60, eta: 2, secrets: 15 },
];

test('the Arm sampler is right also where a candidate among the last eight is rejected', async () => {
  const kernel = await load(44, 'keygen', 'cortex-m3');
  const rho = new Uint8Array(32).fill(7);
  const streams = upTo(4000).map((nonce) => {
    const bytes = shake128(Uint8Array.of(...rho, nonce & 255, nonce >> 8), { dkLen: 3 * (N + 8) });
    return { nonce, candidates: fromTriples(bytes).map((each) => each % 2 ** 23) };
  });
  const late = streams.filter(({ candidates }) => candidates.slice(N - 8, N + 1).some((each) => each >= Q));
  expect(late.length).toBeGreaterThan(20);
  for (const { nonce, candidates } of late) {
    const { buffers } = call(kernel, 'ml_dsa_sample_entry', [new Int32Array(N + 1), rho, nonce >> 8, nonce & 255]);
    expect([...buffers[0]]).toEqual([...candidates.filter((each) => each < Q).slice(0, N), 0]);
  }
});

test('the AVR multiplies just the candidates below q, and its sums stay from 1 to less than 2q', async () => {
  const kernel = await load(44, 'keygen', 'avr');
  const candidates = [0, Q, 1, Q - 1, 2 ** 23 - 1, Q - 2, 2 ** 23 + Q - 1, 2 ** 23 + Q, Q + 255, Q - 256];
  const kept = candidates.map((each) => each % 2 ** 23).filter((each) => each < Q);
  for (const sum of [0, 1, Q, 2 ** 23 + 2 * 8191]) {
    for (const factor of [-7 * Q, 1 - Q, 0, 1, Q - 1, 7 * Q]) {
      const args = [triples(kept.map(() => sum)), Int32Array.from(kept, () => factor), triples(candidates)];
      const { buffers, result } = call(kernel, 'ml_dsa_multiply_candidates', [...args, u8(candidates.length)]);
      const sums = fromTriples(buffers[0]);
      const scaled = modular.multiply(factor, dilithium.R_INVERSE, Q);
      expect((result >> 16) & 255).toBe(kept.length);
      expect(sums.map((each) => each % Q)).toEqual(
        kept.map((a) => modular.mod(sum + modular.multiply(a, scaled, Q), Q)),
      );
      expect(sums.filter((each) => each < 1 || each >= 2 * Q)).toEqual([]);
    }
  }
});

describe.each(LEVELS)('level $level', ({ level, tau, eta, secrets }) => {
  const WINDOWS = [
    { cpu: 'avr', name: 'sum_windows', size: eta, table: new Uint8Array(768), last: 512 },
    { cpu: 'avr', name: 'sum_wide_windows', size: 4096, table: new Uint16Array(768), last: 1024 },
    ...(level === 87
      ? []
      : [{ cpu: 'cortex-m3', name: 'sum_windows', size: eta, table: new Uint8Array(2304), last: 2048 }]),
  ];

  test.for(WINDOWS)('$name on $cpu reaches both ends of its range', async ({ cpu, name, size, table, last }) => {
    const kernel = await load(level, 'sign', cpu);
    const starts = Uint16Array.from(upTo(tau), (term) => (term % 2) * last);
    for (const sign of [-1, 1]) {
      const args = [new Int32Array(N), table.fill(size + sign * size), starts];
      const { buffers } = call(kernel, `ml_dsa_${level}_${name}`, args);
      expect(new Set(buffers[0])).toEqual(new Set([sign * tau * size]));
    }
  });

  // `check` holds every call of a transform to its contract.
  describe.each(['cortex-m3', 'cortex-m4', 'avr'])('on %s, all stays in range', (cpu) => {
    async function expectInRange(kernel, input, seed) {
      expect(kernel.run({ input, seed }).problem).toBeUndefined();
      if (cpu !== 'avr' || level === 44)
        expect((await check({ kernel, options: { input, seed } })).findings).toEqual([]);
    }

    test('for a public key of all ones', async () => {
      const kernel = await load(level, 'verify', cpu);
      await expectInRange(kernel, { pk: kernel.valuesFor().inputs.pk.map(() => 255) });
    });

    test('for secrets at their limit, and a polynomial of t0 at its own', async () => {
      const kernel = await load(level, 'sign', cpu);
      const sk = kernel.valuesFor().inputs.sk.slice();
      const t0 = 128 + secrets * 32 * (2 + eta / 2);
      const input = { sk: sk.fill(0, 128, t0 + 416) };
      const seed = upTo(100).find((each) => kernel.run({ input, seed: each }).outputs.attempts === 1);
      await expectInRange(kernel, input, seed);
    });
  });
});
