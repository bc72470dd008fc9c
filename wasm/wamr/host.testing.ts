// For tests: the WAMR host as a process. `npm run test:wamr` builds it first.

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const HOST = fileURLToPath(new URL('../../build/wamr/twiddle-wamr', import.meta.url));

/** The same as the Node command's `cli`. A crash has no status. */
export function wamr(...args: string[]): Promise<{ status: number | null; out: string; err: string }> {
  return new Promise((resolve) => {
    const child = execFile(HOST, args, { maxBuffer: Infinity }, (_, out, err) =>
      resolve({ status: child.exitCode, out, err }),
    );
  });
}
