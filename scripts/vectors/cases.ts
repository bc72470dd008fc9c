// Published test vectors, from the folder that TWIDDLE_VECTORS names (docs/schemes/README.md).

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Output, Verdict } from '../../library/catalog/index.ts';

/** The cases of NAME.json. */
export function casesOf<Case>(name: string): Case[] {
  const folder = process.env.TWIDDLE_VECTORS;
  if (!folder) throw new Error('Set TWIDDLE_VECTORS to the folder of test vectors. See docs/schemes/README.md.');
  const path = join(folder, `${name}.json`);
  if (!existsSync(path)) throw new Error(`TWIDDLE_VECTORS is ${folder}, but there is no ${path}.`);
  const { tests } = JSON.parse(readFileSync(path, 'utf8')) as { tests?: Case[] };
  if (!tests?.length) throw new Error(`${path} has no cases under "tests".`);
  return tests;
}

/** A run's outputs as a case writes them. Its `correct` holds our reference to the same answers. */
export function asWritten({ outputs, correct }: Verdict): Record<string, unknown> {
  const written = (value: Output): unknown => (value instanceof Uint8Array ? bytesToHex(value) : value);
  return { ...Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, written(value)])), correct };
}
