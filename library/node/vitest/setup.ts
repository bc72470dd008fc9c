// Runs before each test file when the plugin is in use, and notes on it every file that the library opens.

import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { resolve } from 'node:path';
import { afterAll, TestRunner } from 'vitest';
import { FILES_CHANNEL } from '../files-channel.ts';
import './index.ts';

// Vitest reports this even if the test file throws while it loads, as it does when a source does not assemble.
const { meta } = TestRunner.getCurrentSuite().file;

function note(path: unknown): void {
  (meta.twiddleFiles ??= {})[resolve(path as string)] = true;
}

subscribe(FILES_CHANNEL, note);
afterAll(() => void unsubscribe(FILES_CHANNEL, note));
