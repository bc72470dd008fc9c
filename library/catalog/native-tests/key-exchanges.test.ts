import { sha3_256, shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { describe, expect, test } from 'vitest';
import { CATALOG, Kernel, run } from '../index.ts';

const M4 = { cpu: 'cortex-m4' };
const EXCHANGES = CATALOG.filter(({ operation }) => operation.id.endsWith('/decaps'));
const flipped = (bytes, index) => bytes.with(index, bytes.at(index) ^ 0x80);

/** The names of each scheme's values, and the key that a rejected ciphertext gives. */
const SABER = {
  names: ['pk', 'sk', 'ct', 'ss'],
  rejection: (z, ciphertext) => sha3_256(concatBytes(z, sha3_256(ciphertext))),
};
const ML_KEM = {
  names: ['ek', 'dk', 'c', 'k'],
  rejection: (z, ciphertext) => shake256(concatBytes(z, ciphertext), { dkLen: 32 }),
};

// The AVR takes twenty times the cycles, so its other levels are left to the test vectors.
const tested = EXCHANGES.filter(({ id, cpu }) => cpu !== 'avr' || /^(lightsaber|ml-kem-512)\//.test(id));

test.for(tested)('$id on $cpu completes an exchange, and rejects a changed ciphertext', async ({ id, cpu }) => {
  const { names, rejection } = id.includes('saber') ? SABER : ML_KEM;
  const [publicKey, secretKey, ciphertext, shared] = names;
  const step = async (name, input) => {
    const result = await run(id.replace('decaps', name), { cpu, input, seed: 2 });
    expect(result.problem).toBeUndefined();
    return result;
  };
  const keys = (await step('keygen', {})).outputs;
  const sent = (await step('encaps', { [publicKey]: keys[publicKey] })).outputs;
  const decapsulate = (bytes) => step('decaps', { [secretKey]: keys[secretKey], [ciphertext]: bytes });
  const accepted = await decapsulate(sent[ciphertext]);
  expect(accepted.outputs[shared]).toEqual(sent[shared]);

  for (const index of cpu === 'avr' ? [-1] : [0, -1]) {
    const changed = flipped(sent[ciphertext], index);
    const rejected = await decapsulate(changed);
    expect(rejected.outputs[shared]).toEqual(rejection(keys[secretKey].subarray(-32), changed));
    expect(rejected.cycles).toBe(accepted.cycles);
  }
});

describe('ML-KEM’s keys', async () => {
  const { ek, dk } = (await run('ml-kem-512/keygen', M4)).outputs;
  const isValid = async (input) => {
    const { outputs, correct } = await run(`ml-kem-512/check-${Object.keys(input)}`, { ...M4, input });
    expect(correct).toBe(true);
    return outputs.valid;
  };
  const withLastCoefficient = (value) => ek.with(766, (value & 15) << 4).with(767, value >> 4);

  test('are checked on the chip', async () => {
    expect(await isValid({ ek: withLastCoefficient(3328) })).toBe(true);
    expect(await isValid({ ek: withLastCoefficient(3329) })).toBe(false);
    expect(await isValid({ dk })).toBe(true);
    expect(await isValid({ dk: flipped(dk, -33) })).toBe(false);
  });

  test('are refused for use if they fail, as is a ciphertext of the wrong length', async () => {
    const refusal = (step, input) => expect(run(`ml-kem-512/${step}`, { ...M4, input })).rejects;
    await refusal('encaps', { ek: withLastCoefficient(3329) }).toThrow('ek fails the check of FIPS 203, section 7.2');
    await refusal('decaps', { dk: flipped(dk, -33) }).toThrow('dk fails the check of FIPS 203, section 7.3');
    await refusal('decaps', { c: new Uint8Array(767) }).toThrow('c must be 768 bytes, not 767');
  });
});

test('a seeded ciphertext is one that the given key accepts', async () => {
  const kernel = await Kernel.load('saber/decaps', { cpu: 'cortex-m3' });
  const { sk } = kernel.valuesFor({ seed: 7 }).inputs;
  const { inputs, outputs, correct } = kernel.run({ input: { sk } });
  expect(correct).toBe(true);
  expect(outputs.ss).not.toEqual(SABER.rejection(sk.subarray(-32), inputs.ct));
});

test('a Saber key whose secret is out of range is refused, as the NTTs would be wrong for it', async () => {
  const kernel = await Kernel.load('lightsaber/decaps/ntt', { cpu: 'cortex-m3' });
  const { sk } = kernel.valuesFor().inputs;
  const withFirst = (coefficient) => ({ input: { sk: sk.with(0, coefficient).with(1, sk[1] & 0xe0) } });
  expect(kernel.run(withFirst(5)).correct).toBe(true);
  expect(() => kernel.run(withFirst(6))).toThrow('sk is not a LightSaber secret key');
});

test.for([
  ['saber/keygen/ntt', /^saber\/keygen\/ntt does not fit the RAM of the ATmega328P/],
  ['saber/keygen', /^saber\/keygen\/tuned does not fit: .* bytes of flash.* may need less: ntt, striding-toom4/],
])('%s names a chip that is too small', async ([id, message]) => {
  await expect(run(id, { board: 'atmega328p' })).rejects.toThrow(message);
});
