import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { terminalOf } from './terminal.ts';

function failing(stream: 'stdout' | 'stderr', code: string) {
  const host = { stdout: new PassThrough(), stderr: new PassThrough({ encoding: 'utf8' }), exit: vi.fn() };
  terminalOf(host);
  host[stream].emit('error', Object.assign(new Error(code), { code }));
  return { said: host.stderr.read(), exits: host.exit.mock.calls };
}

test.each(['stdout', 'stderr'])('a reader may close %s early', (stream) => {
  expect(failing(stream, 'EPIPE')).toEqual({ said: null, exits: [] });
});

test('a full disk is an error, in one line', () => {
  expect(failing('stdout', 'ENOSPC')).toEqual({ said: 'error: Cannot write the output: ENOSPC.\n', exits: [[2]] });
});
