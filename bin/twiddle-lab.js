#!/usr/bin/env node
import { main, terminalOf } from '../dist/library/cli.js';

const tablesWorker = new URL('../dist/library/tables-worker.js', import.meta.url);
process.exitCode = await main(process.argv.slice(2), { ...terminalOf(process), tablesWorker });
