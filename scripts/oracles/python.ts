// The toolchain's Python, which has Unicorn, Capstone and pyelftools.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Returns what it prints. */
export async function runPython(args: readonly string[]): Promise<Buffer> {
  const toolchain = process.env.TWIDDLE_TOOLCHAIN;
  if (!toolchain) throw new Error('TWIDDLE_TOOLCHAIN is not set. Run this with `npm run test:oracles`.');
  const python = join(toolchain, 'python/bin/python');
  const { stdout } = await promisify(execFile)(python, args, { encoding: 'buffer', maxBuffer: Infinity });
  return stdout;
}
