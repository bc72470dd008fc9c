#!/usr/bin/env node
import { main } from '../dist/library/cli.js';

// A reader such as `head` may close the pipe early, which is no failure of ours.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await main(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  progress: process.stderr.isTTY ? (line) => process.stderr.write(`\r\x1b[K${line}`) : undefined,
  tablesWorker: new URL('../dist/library/tables-worker.js', import.meta.url),
});
