// Opens the built app in a browser, for the browser tests and the benchmarks.

import { execFileSync } from 'node:child_process';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';
import { serveFolder } from '../library/node/serve.ts';

export interface ServedApp {
  readonly url: string;
  /** A page in a profile of its own, with nothing loaded or cached. */
  newPage(options?: BrowserContextOptions): Promise<Page>;
  /** Stops the server, and leaves the browser open. */
  disconnect(): void;
  close(): Promise<void>;
}

/** A browser's program: what an environment variable names, or else the one on `PATH`. */
export const browserPath = (variable: string, command: string): string =>
  process.env[variable] ?? execFileSync('which', [command], { encoding: 'utf8' }).trim();

const BUILT_APP = fileURLToPath(new URL('../dist/app', import.meta.url));

export async function serveApp(folder = BUILT_APP): Promise<{ url: string; server: Server }> {
  const server = await serveFolder(folder, 0);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, server };
}

export async function launchApp(folder = BUILT_APP): Promise<ServedApp> {
  const { url, server } = await serveApp(folder);
  const browser = await chromium.launch({ executablePath: browserPath('CHROMIUM', 'chromium') });
  const closings: Promise<void>[] = [];
  let isClosing = false;
  return {
    url,
    async newPage(options) {
      // A profile that is made this way can open more tabs.
      // Unless it is asked for, it does without the offline copy, which would fetch the whole site each time.
      const viewport = { width: 1440, height: 900 };
      const profile = await browser.newContext({ viewport, serviceWorkers: 'block', ...options });
      // The pages that the browser closes with itself have no profile left to close.
      return (await profile.newPage()).on('close', () => isClosing || closings.push(profile.close()));
    },
    disconnect: () => server.close().closeAllConnections(),
    async close() {
      isClosing = true;
      await Promise.all(closings);
      await browser.close();
      server.close();
    },
  };
}
