// Opens the built app in Chromium, for the browser tests and the benchmarks.

import { execFileSync } from 'node:child_process';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';
import { serveFolder } from '../library/node/serve.ts';

export interface ServedApp {
  readonly url: string;
  /** A page in a profile of its own, with nothing loaded or cached. */
  newPage(options?: BrowserContextOptions): Promise<Page>;
  close(): Promise<void>;
}

export async function launchApp(): Promise<ServedApp> {
  const server = await serveFolder(fileURLToPath(new URL('../dist/app', import.meta.url)), 0);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    newPage: (options) => browser.newPage({ viewport: { width: 1440, height: 900 }, ...options }),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
