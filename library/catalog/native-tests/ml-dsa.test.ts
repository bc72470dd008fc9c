import { shake128, shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { describe, expect, test } from 'vitest';
import { pack } from '../../reference/bytes.ts';
import { dilithium, modular } from '../../reference/index.ts';
import { CATALOG, Kernel, run } from '../index.ts';

const { N, Q } = dilithium;
const M3 = { cpu: 'cortex-m3' };
const NOTHING = new Uint8Array();

/** FIPS 204 Table 1. */
const LEVELS = [
  { level: 44, k: 4, l: 4, beta: 78, omega: 80, gamma1Bits: 17, gamma2: 95232, hashBytes: 32, w1Bits: 6 },
  { level: 65, k: 6, l: 5, beta: 196, omega: 55, gamma1Bits: 19, gamma2: 261888, hashBytes: 48, w1Bits: 4 },
  { level: 87, k: 8, l: 7, beta: 120, omega: 75, gamma1Bits: 19, gamma2: 261888, hashBytes: 64, w1Bits: 4 },
];

/** Each variant at one level, in turn. The AVR's, which take twenty times the cycles, stay at the lowest. */
const SAMPLES = CATALOG.filter(({ operation }) => operation.id === 'ml-dsa-44/sign').map(({ variant, cpu }, index) => {
  const level = cpu === 'avr' || variant.name === 'hks23' ? 44 : LEVELS[(index + 2) % 3].level;
  return { level, name: variant.name, cpu };
});

test.for(SAMPLES)('ML-DSA-$level, $name on $cpu, agrees with the reference', async ({ level, name, cpu }) => {
  const step = async (operation, input) => {
    const result = await run(`ml-dsa-${level}/${operation}/${name}`, { cpu, input, seed: 6 });
    expect(result.problem).toBeUndefined();
    return result.outputs;
  };
  const { pk, sk } = await step('keygen', {});
  const { signature } = await step('sign', { sk });
  expect(await step('verify', { pk, signature })).toEqual({ valid: true });
});

describe('signing', async () => {
  const kernel = await Kernel.load('ml-dsa-44/sign', M3);
  const { sk } = kernel.valuesFor().inputs;

  test('reports each attempt, and what they make of the mean', () => {
    const { cycles, regions, hashShare, attempts, signing, outputs } = kernel.run();
    const sum = (field) => attempts.slice(0, -1).reduce((total, attempt) => total + attempt[field], 0);
    expect(attempts.map(({ rejection }) => rejection === null)).toEqual([...Array(5).fill(false), true]);
    expect(outputs.attempts).toBe(6);
    expect(signing.first).toBe(cycles - sum('cycles'));
    expect(signing.mean).toBeCloseTo(signing.first + (3.4 * sum('cycles')) / 5, -1);
    expect(sum('hashCycles') / sum('cycles')).toBeGreaterThan(0.4);
    expect(sum('hashCycles')).toBeLessThan(regions.hash);
    expect(hashShare).toBe(regions.hash / cycles);
    expect(regions).not.toHaveProperty('modmul');
  });

  test('meets all four reasons for rejection with a key whose t0 is extreme', () => {
    const extremeT0 = pack(
      [...shake128(sk, { dkLen: 2 * N })].map((byte) => (byte & 1) * 8191),
      13,
    );
    const input = { sk: concatBytes(sk.subarray(0, -extremeT0.length), extremeT0) };
    const results = [1, 2, 3, 4].map((seed) => kernel.run({ input, seed }));
    expect(results.filter(({ correct }) => !correct)).toEqual([]);
    expect(new Set(results.flatMap(({ attempts }) => attempts.map(({ rejection }) => rejection)))).toEqual(
      new Set([null, 'z is too large', 'r0 is too large', 'ct0 is too large', 'too many hints']),
    );
  });

  test('takes an empty message, the longest context, and an internal message', () => {
    const context = new Uint8Array(255).fill(7);
    const external = kernel.run({ input: { message: '', context } });
    const internal = kernel.run({ input: { message: concatBytes(Uint8Array.of(0, 255), context), internal: true } });
    expect([external.correct, internal.correct]).toEqual([true, true]);
    expect(internal.outputs).toEqual(external.outputs);
  });

  test.for([
    [{ context: new Uint8Array(256) }, 'context must be at most 255 bytes, not 256'],
    [{ context: '00', internal: 1 }, 'context must be empty if internal is 1'],
    [{ message: 'abc' }, 'message must be bytes, written as pairs of hexadecimal digits, not 3 digits'],
    [{ sk: sk.subarray(1) }, 'sk must be 2560 bytes, not 2559'],
    [{ sk: sk.with(128, 0xff) }, 'sk is not an ML-DSA-44 signing key'],
  ])('refuses input %#', ([input, message]) => {
    expect(() => kernel.run({ input })).toThrow(message);
  });

  test('on the chip, gives no signature for a context of 256 bytes', () => {
    const args = [new Uint8Array(2420).fill(1), sk, new Uint8Array(32), NOTHING, 0, new Uint8Array(256), 256, 0];
    const { result, buffers } = kernel.program.call('ml_dsa_sign', args, { buffers: kernel.program.firstFreeAddress });
    expect([result, buffers[0]]).toEqual([0, new Uint8Array(2420)]);
  });
});

/** With t1 = 0, any z has a signature that needs no hints. This one's z is zero but for its very last coefficient. */
function signatureWithZ({ k, l, omega, gamma1Bits, gamma2, hashBytes, w1Bits }, last) {
  const pk = new Uint8Array(32 + 320 * k);
  const z = Array(N).fill(0).with(-1, last);
  const w1 = [...Array(k).keys()].flatMap((row) => {
    const stream = Buffer.from(shake128(Uint8Array.of(...pk.subarray(0, 32), l - 1, row), { dkLen: 900 }));
    const entry = Array.from({ length: 300 }, (_, i) => stream.readUintLE(3 * i, 3) % 2 ** 23).filter((a) => a < Q);
    const w = dilithium.inverseNtt(dilithium.innerProduct(entry.slice(0, N), dilithium.ntt(z)));
    return w.map((each) => Math.floor((modular.mod(each, Q) + gamma2 - 1) / (2 * gamma2)) % ((Q - 1) / (2 * gamma2)));
  });
  const mu = shake256(shake256(pk, { dkLen: 64 }), { dkLen: 64 });
  const hash = shake256(concatBytes(mu, pack(w1, w1Bits)), { dkLen: hashBytes });
  const fields = [...Array(N * (l - 1)).fill(0), ...z].map((each) => 2 ** gamma1Bits - each);
  const signature = concatBytes(hash, pack(fields, gamma1Bits + 1), new Uint8Array(omega + k));
  return { pk, signature, message: NOTHING, internal: 1 };
}

describe.each([
  { ...LEVELS[0], variant: 'hks24', cpu: 'avr' },
  { ...LEVELS[1], variant: 'hks24', cpu: 'cortex-m3' },
  { ...LEVELS[2], variant: 'stack', cpu: 'cortex-m3' },
])('verification at level $level on $cpu', async (parameters) => {
  const { level, variant, cpu, k, omega, gamma1Bits, beta } = parameters;
  const kernel = await Kernel.load(`ml-dsa-${level}/verify/${variant}`, { cpu });
  const { inputs } = kernel.valuesFor();
  const { pk, message, signature } = inputs;
  const verify = (input) => {
    const result = kernel.run({ input: { ...inputs, ...input } });
    expect(result.problem).toBeUndefined();
    return result;
  };

  test('refuses a changed message or context', () => {
    expect(verify({ message: message.with(-1, message.at(-1) ^ 1) }).outputs.valid).toBe(false);
    expect(verify({ context: '00' }).outputs.valid).toBe(false);
  });

  test('accepts z just inside its bound, and refuses it there', () => {
    const bound = 2 ** gamma1Bits - beta;
    const answers = [bound - 1, bound, 1 - bound, -bound].map(
      (z) => verify(signatureWithZ(parameters, z)).outputs.valid,
    );
    expect(answers).toEqual([true, false, true, false]);
  });

  const withHints = (positions, totals) => {
    const hints = new Uint8Array(omega + k).fill(totals.at(-1), omega);
    hints.set(positions);
    hints.set(totals, omega);
    return { signature: concatBytes(signature.subarray(0, -hints.length), hints) };
  };
  const rising = [...Array(omega).keys()];

  test('goes on to hash if the hints are well formed', () => {
    expect(verify(withHints(rising, [1, 1, omega])).hashShare).toBeGreaterThan(0);
  });

  // Nothing is hashed, so these are refused for their form and not by the challenge.
  test.for([
    ['positions that fall', withHints([5, 4], [2])],
    ['a repeated position', withHints([3, 5, 5], [1, 3])],
    ['totals that fall', withHints([1, 2], [2, 1, 2])],
    ['a total above omega', withHints(rising, [...Array(k - 1).fill(omega), omega + 1])],
    ['padding that starts with a position', withHints([1, 2], [1])],
    ['padding that ends with one', withHints([...Array(omega - 1).fill(0), 1], [0])],
    ['a short signature', { signature: signature.subarray(0, -1) }],
    ['a long signature', { signature: Uint8Array.of(...signature, 0) }],
    ['a short key', { pk: pk.subarray(0, -1) }],
    ['a long key', { pk: Uint8Array.of(...pk, 0) }],
  ])('refuses %s', ([, input]) => {
    expect(verify(input)).toMatchObject({ outputs: { valid: false }, hashShare: 0 });
  });
});

describe('ML-DSA-87 on the ATmega1284P', async () => {
  const kernel = await Kernel.load('ml-dsa-87/sign', { cpu: 'avr' });

  test('fits with its key in RAM, a message of 256 bytes and the longest context', () => {
    const { correct, ramBytes } = kernel.run({ input: { message: new Uint8Array(256), context: new Uint8Array(255) } });
    expect(correct).toBe(true);
    expect(ramBytes).toBeLessThanOrEqual(16384);
  });

  test.for([
    [2000, `need more than the ${16384 - 4896 - 4627 - 32 - 2000} bytes that its inputs and outputs leave. Another`],
    [70_000, `its inputs and outputs alone take ${4896 + 4627 + 32 + 70_000} bytes, and there is room for 16384.`],
  ])('says that a message of %i bytes does not fit', ([bytes, cause]) => {
    expect(() => kernel.run({ input: { message: new Uint8Array(bytes) } })).toThrow(cause);
  });
});
