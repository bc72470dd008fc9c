import { shake128 } from '@noble/hashes/sha3.js';
import { describe, expect, test } from 'vitest';
import { measureWorkload, run } from '../catalog/index.ts';
import { tables } from '../papers/index.ts';
import { dilithium, mlDsa } from '../reference/index.ts';
import { measureLatencies, schedule } from './index.ts';
import { hashCycles, MATRIX_SAMPLER, samplingCycles } from './widths.ts';

const latencies = await measureLatencies();
const [keygen, sign, verify] = await Promise.all(
  ['keygen', 'sign', 'verify'].map((operation) => measureWorkload(`ml-dsa-44/${operation}`)),
);
const tasksOf = ({ units }, label) => units.flatMap(({ tasks }) => tasks.filter((task) => task.label === label));

describe('a workload', () => {
  test('has the bytes that each entry of the matrix takes from SHAKE128', async () => {
    const seed = new Uint8Array(32).fill(7);
    const rho = mlDsa.keygen(44, seed).pk.subarray(0, 32);
    const lengths = Array.from({ length: 16 }, (_, entry) => {
      const stream = Buffer.from(shake128(Uint8Array.of(...rho, entry % 4, entry >> 2), { dkLen: 1000 }));
      let bytes = 0;
      for (let kept = 0; kept < 256; bytes += 3) if (stream.readUIntLE(bytes, 3) % 2 ** 23 < dilithium.Q) kept++;
      return bytes;
    });
    expect(new Set(lengths).size).toBeGreaterThan(1);
    expect((await measureWorkload('ml-dsa-44/keygen', { input: { seed } })).matrixBytes).toEqual(lengths);
  });

  test('has the attempts of the same run in software', async () => {
    const { attempts } = await run('ml-dsa-44/sign/haz24', { cpu: 'cortex-m4' });
    expect(attempts.length).toBeGreaterThan(2);
    expect(sign.challenges.map(({ rejection }) => rejection)).toEqual(attempts.map(({ rejection }) => rejection));
    expect(sign.challenges.at(-1).bytes).toBe(verify.challenges[0].bytes);
  });

  test('is refused for a signature that is not valid', async () => {
    const input = { signature: new Uint8Array(5) };
    await expect(measureWorkload('ml-dsa-44/verify', { input })).rejects.toThrow('The signature is not valid.');
  });
});

test('Keccak takes a clock for each word and each round', () => {
  expect([hashCycles(135, 32), hashCycles(136, 32)]).toEqual([17 + 24 + 4, 17 + 48 + 4]);
  expect([MATRIX_SAMPLER.lanes, samplingCycles(MATRIX_SAMPLER, 768)]).toEqual([3, 5 + 5 * 24 + 96]);
});

const DESIGNS = [1, 3, 6].flatMap((keccakCores) =>
  [1, 2, 3].flatMap((arithmeticUnits) =>
    [0, 1, 2, 3].map((bits) => ({ keccakCores, arithmeticUnits, isPipelined: bits > 1, isEager: bits % 2 === 1 })),
  ),
);

test.each([keygen, sign, verify])(
  'in $operation, no unit does two things at once, and none of the work is lost',
  (workload) => {
    const needed = new Set();
    for (const design of DESIGNS) {
      const { units, cycles, critical } = schedule(workload, latencies, design);
      const clashes = units.flatMap(({ tasks }) =>
        tasks.filter(({ start, end }, index) => start < (tasks[index - 1]?.end ?? 0) || end > cycles),
      );
      expect([clashes, critical.keccak + critical.arithmetic + critical.coding]).toEqual([[], cycles]);
      const useful = units
        .flatMap(({ tasks }) => tasks)
        .filter(({ attempt = 0 }) => attempt <= workload.challenges.length);
      needed.add(useful.reduce((sum, { start, end }) => sum + end - start, 0));
    }
    expect(needed.size).toBe(1);
  },
);

test('an attempt overlaps the next only in a pipeline, where the last is abandoned', () => {
  const overlaps = ({ attempts }) => attempts.slice(1).map(({ start }, index) => start < attempts[index].end);
  const [piped, plain] = [true, false].map((isPipelined) => schedule(sign, latencies, { isPipelined }));
  expect([overlaps(piped), overlaps(plain)].map((all) => [...new Set(all)])).toEqual([[true], [false]]);
  expect(piped.attempts.slice(-3).map(({ outcome }) => outcome)).toEqual(['rejected', 'accepted', 'abandoned']);
  expect(plain.attempts.at(-1).outcome).toBe('accepted');
});

test('the challenge waits for all of w, and the product for its row of the matrix', () => {
  const signed = schedule(sign, latencies, { arithmeticUnits: 4, isEager: true });
  const firstAttempt = (label) => tasksOf(signed, label).filter(({ attempt }) => attempt === 1);
  expect(firstAttempt('sample c')[0].start).toBeGreaterThan(
    Math.max(...firstAttempt('inverse NTT of w').map(({ end }) => end)),
  );
  const generated = schedule(keygen, latencies, { keccakCores: 1, isEager: true });
  const entries = tasksOf(generated, 'sample A');
  expect(tasksOf(generated, 'A·s1').map(({ start }, row) => start >= entries[4 * row + 3].end)).toEqual(
    Array(4).fill(true),
  );
});

test('the bottleneck moves with the design', () => {
  const [starved, fed] = [1, 6].map((keccakCores) => schedule(keygen, latencies, { keccakCores }).critical);
  expect([starved.keccak > starved.arithmetic, fed.keccak > fed.arithmetic]).toEqual([true, false]);
});

test("the model is within 10% of bng21's cycles, but for the two that docs/fpga.md explains", async () => {
  const rows = await tables({ paper: 'bng21', filter: ({ unit, ownWork }) => unit === 'cycles' && ownWork });
  const far = rows.filter(({ measured, published }) => !(Math.abs(measured - published) <= 0.1 * published));
  expect(far.map(({ subject, operation }) => `${subject} ${operation}`)).toEqual([
    'dilithium2 verify',
    'dilithium3 verify',
  ]);
  const withTheirUnit = schedule(verify, { ...latencies, ntt: 300, intt: 294 }).cycles;
  expect(withTheirUnit).toBeGreaterThan(0.9 * far[0].published);
});
