import { describe, expect, test } from 'vitest';
import { CATALOG, Kernel } from '../../library/catalog/index.ts';
import { asWritten, casesOf } from './cases.ts';

/** On AVR, a longer message may be refused as too large for the chip. */
const MOST_AVR_MESSAGE_BYTES = 256;

const messageOf = ({ message, context = '', interface: kind }) => ({
  message,
  context,
  internal: Number(kind === 'internal'),
});
const isShort = ({ message = '' }) => message.length <= 2 * MOST_AVR_MESSAGE_BYTES;

/** For each operation: its file, and a case's inputs and outputs. */
const SUITES = [
  {
    step: 'keygen',
    file: 'ml-dsa-keygen',
    fieldsOf: ({ seed, pk, sk }) => [{ seed }, { pk, sk }],
  },
  {
    step: 'sign',
    file: 'ml-dsa-siggen',
    fieldsOf: (each) => [
      { sk: each.sk, rnd: each.rnd, ...messageOf(each) },
      { signature: each.signature, attempts: each.attempts },
    ],
  },
  {
    step: 'verify',
    file: 'ml-dsa-sigver',
    fieldsOf: (each) => [{ pk: each.pk, signature: each.signature, ...messageOf(each) }, { valid: each.testPassed }],
  },
];

/** The outputs as a case writes them, or undefined if it is one that may not fit and does not. */
function outcomeOf(kernel, input) {
  try {
    return asWritten(kernel.run({ input }));
  } catch (error) {
    if (kernel.board.cpu === 'avr' && !isShort(input) && /does not fit/.test(error.message)) return undefined;
    throw error;
  }
}

describe.each(SUITES)('$file', ({ step, file, fieldsOf }) => {
  // Signing a given mu, and HashML-DSA, are not offered.
  const all = casesOf(file).filter((each) => ['external', 'internal'].includes(each.interface ?? 'external'));
  const operationOf = ({ parameterSet }) => `${parameterSet.toLowerCase()}/${step}`;
  const entries = CATALOG.filter(({ operation }) => all.some((each) => operationOf(each) === operation.id));

  test('the catalog has all three levels', () => {
    expect(new Set(entries.map(({ operation }) => operation.id)).size).toBe(3);
  });

  test.for(entries)('$id on $cpu', async ({ id, cpu, operation }) => {
    const cases = all.filter((each) => operationOf(each) === operation.id);
    const kernel = await Kernel.load(id, { cpu });
    let passed = 0;
    for (const [input, wanted] of cases.map(fieldsOf)) {
      const outcome = outcomeOf(kernel, input);
      if (outcome) expect(outcome).toEqual({ ...wanted, correct: true });
      if (outcome) passed++;
    }
    expect(passed).toBeGreaterThan(0);
  });
});
