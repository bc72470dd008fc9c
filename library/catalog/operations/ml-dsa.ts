// ML-DSA's key generation, signing and verification, at each level.

import { TwiddleError } from '../../errors.ts';
import type { Message } from '../../reference/ml-dsa.ts';
import { ML_DSA_SETS } from '../../reference/parameter-sets.ts';
import { allEqual, equal } from '../expectation.ts';
import { ML_DSA_LEVELS, mlDsaVariants, type MlDsaLevel, type MlDsaOperation } from '../variants/ml-dsa.ts';
import { byteString, operation, type Operation } from '../operation.ts';
import { mlDsa } from '../scheme-references.ts';

const SEED_BYTES = 32;
/** All the RAM of the largest board. */
const MOST_BYTES = 4 * 1024 * 1024;
const REGIONS = ['hash', 'sample', 'forward', 'basemul', 'inverse'];

/** In the order of `enum verdict` in sign.c. */
const REJECTIONS = ['z is too large', 'r0 is too large', 'ct0 is too large', 'too many hints'];

const MESSAGE_FIELDS = ['message', 'context', 'internal'] as const;
/** The papers' benchmarks on Arm sign 59 bytes. */
const MESSAGE_SHAPES = {
  message: byteString(59, MOST_BYTES),
  context: byteString(0, 255),
  internal: { bounds: { low: 0n, high: 1n }, usual: { low: 0n, high: 0n } },
};

function refuseInternalContext({ context, internal }: Message): void {
  if (!internal || context.length === 0) return;
  throw new TwiddleError(
    'input',
    'The input context must be empty if internal is 1: the message is then signed as it is.',
  );
}

/** One seed gives the same key, message and randomness in all three operations. */
function seededSigning(level: MlDsaLevel, random: (bytes: number) => Uint8Array) {
  const keys = mlDsa.keygen(level, random(SEED_BYTES));
  const rnd = random(SEED_BYTES);
  return { ...keys, rnd, message: random(MESSAGE_SHAPES.message.length!), context: new Uint8Array(), internal: 0 };
}

const described = (level: MlDsaLevel, name: MlDsaOperation, title: string) => ({
  id: `ml-dsa-${level}/${name}`,
  title: `ML-DSA-${level}: ${title}`,
  symbol: `ml_dsa_${name}`,
  picture: 'scheme' as const,
  variants: mlDsaVariants(level, name),
});

function keygen(level: MlDsaLevel): Operation {
  return operation<{ seed: Uint8Array }>({
    ...described(level, 'keygen', 'key generation'),
    inputs: ['seed'],
    outputs: ['pk', 'sk'],
    shapes: { seed: byteString(SEED_BYTES) },
    scheme: { regions: REGIONS },
    expected: ({ seed }) => allEqual(mlDsa.keygen(level, seed)),
  });
}

function sign(level: MlDsaLevel): Operation {
  const { skBytes, meanAttempts, eta } = ML_DSA_SETS[level];
  return operation<Message & { sk: Uint8Array; rnd: Uint8Array }>({
    ...described(level, 'sign', 'signing'),
    inputs: ['sk', 'message', 'context', 'rnd', 'internal'],
    outputs: ['signature', 'attempts'],
    shapes: { sk: byteString(skBytes), rnd: byteString(SEED_BYTES), ...MESSAGE_SHAPES },
    scheme: {
      regions: [...REGIONS, 'attempt'],
      trailing: MESSAGE_FIELDS,
      seeded: (_, random) => seededSigning(level, random),
      attempts: { mean: meanAttempts, rejections: REJECTIONS },
    },
    prepare: (inputs) => {
      refuseInternalContext(inputs);
      if (mlDsa.hasSmallSecrets(level, inputs.sk)) return {};
      const cause = `a coefficient of its s1 or s2 is more than ${eta} in size`;
      throw new TwiddleError('input', `The input sk is not an ML-DSA-${level} signing key: ${cause}.`);
    },
    expected: (inputs) => ({ signature: equal(mlDsa.sign(level, inputs.sk, inputs, inputs.rnd)) }),
  });
}

function verify(level: MlDsaLevel): Operation {
  const { pkBytes, signatureBytes } = ML_DSA_SETS[level];
  return operation<Message & { pk: Uint8Array; signature: Uint8Array }>({
    ...described(level, 'verify', 'verification'),
    inputs: ['pk', 'message', 'context', 'signature', 'internal'],
    outputs: ['valid'],
    // A key or a signature of the wrong length is for the verifier to refuse.
    shapes: {
      pk: byteString(pkBytes, MOST_BYTES),
      signature: byteString(signatureBytes, MOST_BYTES),
      ...MESSAGE_SHAPES,
    },
    scheme: {
      regions: REGIONS,
      trailing: ['pk', 'signature', ...MESSAGE_FIELDS],
      seeded: (given, random) => {
        const seeded = { ...seededSigning(level, random), ...given };
        return { ...seeded, signature: given.signature ?? mlDsa.sign(level, seeded.sk, seeded, seeded.rnd) };
      },
    },
    prepare: (inputs) => {
      refuseInternalContext(inputs);
      return {};
    },
    interpret: ({ valid }) => ({ valid: valid === 1 }),
    expected: (inputs) => ({ valid: equal(mlDsa.verify(level, inputs.pk, inputs, inputs.signature)) }),
  });
}

export default ML_DSA_LEVELS.flatMap((level) => [keygen(level), sign(level), verify(level)]);
