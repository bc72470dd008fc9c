import { createServer, type Server } from 'node:http';
import sirv from 'sirv';
import { TwiddleError } from '../errors.ts';

/** Serves a folder on the loopback address, so that no other machine can reach it. Port 0 takes any that is free. */
export function serveFolder(folder: string, port: number): Promise<Server> {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  return new Promise((resolve, reject) => {
    server.once('error', ({ code, message }: NodeJS.ErrnoException) => {
      const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
      reject(new TwiddleError('usage', `Cannot serve on port ${port}: ${reason}. Choose another with --port.`));
    });
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
}
