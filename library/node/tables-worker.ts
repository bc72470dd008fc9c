// A thread of the `tables` command. What it throws reaches the command as the worker's error.

import { parentPort } from 'node:worker_threads';
import { measureFigures, type Figure } from '../papers/index.ts';

parentPort!.on('message', (figures: Figure[]) => {
  void measureFigures(figures).then((rows) => parentPort!.postMessage(rows));
});
