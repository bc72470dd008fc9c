// Every entry of the catalog under the checkers, so that a new one is checked with no line of its own.

import { expect, test } from 'vitest';
import { CATALOG, Kernel, type Entry } from '../catalog/index.ts';
import { check, describeFinding, type Finding } from './index.ts';

/** All that the catalog declassifies, and where. */
export const MARKS: readonly string[] = [
  'native/schemes/ml-dsa/keygen.c: the matrix seed',
  "native/schemes/ml-dsa/sampling.c: a sampler's decision to discard a candidate",
  "native/schemes/ml-dsa/sign.c: a rejection test's outcome",
  'native/schemes/ml-dsa/sign.c: an accepted z and h',
  'native/schemes/ml-dsa/sign.c: the challenge hash',
  'native/schemes/ml-dsa/sign.c: the matrix seed',
  'native/schemes/ml-kem/sampling.h: the matrix seed',
];

/**
 * Without secret branches, a path depends only on what is declassified, so one seed covers all but a signer's
 * rejections. These seeds meet them in the fewest attempts. One for ct0 takes millions of signatures to find.
 */
export const SIGNING_SEEDS: Readonly<Record<string, Record<number, string[]>>> = {
  'ml-dsa-44/sign': { 5: ['r0 is too large', 'z is too large'], 29: ['r0 is too large', 'too many hints'] },
  'ml-dsa-65/sign': { 3: [] },
  'ml-dsa-87/sign': { 5: [] },
};

const isTiming = ({ kind }: Finding): boolean => kind.startsWith('secret');

/** They have no secrets, and on the AVR the higher levels only repeat the lowest one's code for longer. */
const isRepeat = ({ id, cpu }: Entry): boolean => cpu === 'avr' && /^ml-dsa-(65|87)\/verify/.test(id);

async function expectSound({ id, cpu, operation, variant }: Entry): Promise<void> {
  const kernel = await Kernel.load(id, { cpu });
  const marks = kernel.program.annotations.flatMap(({ statement, file }) =>
    statement.form === 'public' ? `${file}: ${statement.reason}` : [],
  );
  expect(MARKS).toEqual(expect.arrayContaining(marks));

  for (const seed of Object.keys(SIGNING_SEEDS[operation.id] ?? { 1: [] })) {
    const { findings, fault, secrets, witness } = await check({ kernel, options: { seed: Number(seed) } });
    expect(fault).toBeUndefined();
    if (!/\/(verify|check-\w+)$/.test(operation.id)) expect(secrets).not.toEqual([]);
    expect(findings.filter((each) => variant.constantTime || !isTiming(each)).map(describeFinding)).toEqual([]);
    if (variant.constantTime) continue;
    expect(findings).not.toEqual([]);
    expect(findings.every(({ kind }) => kind === 'secret-address')).toBe(variant.leaksOnlyAddresses === true);
    if (!operation.scheme) expect(witness !== undefined).toBe(!variant.leaksOnlyAddresses);
  }
}

/** Vitest gives a file one core, so two files share the catalog. */
export function checkEntries(isOwn: (entry: Entry) => boolean): void {
  test.each(CATALOG.filter((entry) => isOwn(entry) && !isRepeat(entry)))('$id on $cpu', expectSound);
}
