import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { TwiddleError } from '../../errors.ts';
import { serveFolder } from '../serve.ts';
import type { Report } from './report.ts';

export async function serveCommand({ port }: { port: number }): Promise<Report> {
  const app = fileURLToPath(new URL('dist/app', import.meta.resolve('twiddle-lab/package.json')));
  if (!existsSync(app)) throw new TwiddleError('file', 'The app has not been built. Run "npm run build".');
  const server = await serveFolder(app, port);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { value: { url }, text: `Twiddle Lab is at ${url}` };
}
