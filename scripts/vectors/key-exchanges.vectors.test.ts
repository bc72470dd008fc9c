import { describe, expect, test } from 'vitest';
import { CATALOG, Kernel } from '../../library/catalog/index.ts';
import { asWritten, casesOf } from './cases.ts';

const pick = (from, ...names) => Object.fromEntries(names.map((name) => [name, from[name]]));
const fields = (inputs, outputs) => (each) => [pick(each, ...inputs), pick(each, ...outputs)];
const keyCheck = (key) => (each) => each.check === key && [pick(each, key), { valid: each.testPassed }];

/** For a file and an operation: the inputs and outputs of a case, unless it is one for another operation. */
const SUITES = [
  ['ml-kem-keygen', 'keygen', fields(['d', 'z'], ['ek', 'dk'])],
  ['ml-kem-encaps', 'encaps', fields(['ek', 'm'], ['c', 'k'])],
  ['ml-kem-decaps', 'decaps', fields(['dk', 'c'], ['k'])],
  ['ml-kem-keycheck', 'check-ek', keyCheck('ek')],
  ['ml-kem-keycheck', 'check-dk', keyCheck('dk')],
  ['saber-kat', 'keygen', (each) => [{ random: each.keygenRandom.join('') }, pick(each, 'pk', 'sk')]],
  ['saber-kat', 'encaps', (each) => [{ pk: each.pk, random: each.encapsRandom.join('') }, pick(each, 'ct', 'ss')]],
  ['saber-kat', 'decaps', fields(['sk', 'ct'], ['ss'])],
  ['saber-decaps-reject', 'decaps', fields(['sk', 'ct'], ['ss'])],
];

describe.each(SUITES)('%s, %s', (file, step, fieldsOf) => {
  const all = casesOf(file);
  const operationOf = ({ parameterSet }) => `${parameterSet.toLowerCase()}/${step}`;
  const entries = CATALOG.filter(({ operation }) => all.some((each) => operationOf(each) === operation.id));

  test('the catalog has all three levels', () => {
    expect(new Set(entries.map(({ operation }) => operation.id)).size).toBe(3);
  });

  test.for(entries)('$id on $cpu', async ({ id, cpu, operation }) => {
    const cases = all.filter((each) => operationOf(each) === operation.id && fieldsOf(each)).map(fieldsOf);
    expect(cases).not.toHaveLength(0);
    const kernel = await Kernel.load(id, { cpu });
    for (const [input, wanted] of cases) {
      expect(asWritten(kernel.run({ input }))).toEqual({ ...wanted, correct: true });
    }
  });
});
