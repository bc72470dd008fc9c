// For tests: the command line in this process, and a folder for its files that goes when the tests end.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { main } from './cli.ts';

export const folder = mkdtempSync(join(tmpdir(), 'twiddle lab é '));
afterAll(() => rmSync(folder, { recursive: true }));

/** Returns the file's path. */
export function file(name: string, contents: string | Uint8Array): string {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export async function cli(...args: string[]): Promise<{ status: number; out: string; err: string }> {
  const printed = { out: '', err: '' };
  const status = await main(args, { out: (text) => (printed.out += text), err: (text) => (printed.err += text) });
  return { status, ...printed };
}

export async function json(...args: string[]): Promise<{ status: number; value: unknown }> {
  const { status, out, err } = await cli(...args, '--json');
  expect(err).toBe('');
  return { status, value: JSON.parse(out) };
}
