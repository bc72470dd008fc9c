// The workers that make what a page of prose quotes.

import { wrap, type Remote } from 'comlink';
import { Pool, type PoolWorker, type Urgency } from '../../library/index.ts';
import { failureOf } from '../runner/worker-failure.ts';
import type { Services } from './worker.ts';

/** One core is left to the page and its explorers, if there are more than two. */
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 6);

function start(): PoolWorker<{ services: Remote<Services>; failure: Promise<never> }> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return { api: { services: wrap(worker), failure: failureOf(worker) }, stop: () => worker.terminate() };
}

const pool = new Pool(start, WORKERS);

export const workers = {
  run: <Result>(task: (services: Remote<Services>) => Promise<Result>, urgency?: Urgency): Promise<Result> =>
    pool.run(({ services, failure }) => Promise.race([task(services), failure]), urgency),
  stop: (): void => pool.stop(),
};

/** What is on the screen comes first, and then what is nearest to it. */
export function nearnessOf(element: Element): number {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(innerHeight - top, bottom, 0);
}
