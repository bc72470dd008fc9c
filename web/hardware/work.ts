// The accelerator's work, from a run of ML-DSA in a worker.

import { wrap, type Remote } from 'comlink';
import { measureLatencies, type Latencies, type measureWorkload, type Workload } from '../../library/index.ts';

export interface Work {
  readonly workload: Workload;
  readonly latencies: Latencies;
}

const measured = new Map<string, Promise<Workload>>();
let measure: Remote<typeof measureWorkload> | undefined;

export async function workOf(...request: Parameters<typeof measureWorkload>): Promise<Work> {
  const key = JSON.stringify(request);
  measure ??= wrap<typeof measureWorkload>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  if (!measured.has(key)) measured.set(key, measure(...request));
  const [workload, latencies] = await Promise.all([measured.get(key)!, measureLatencies()]);
  return { workload, latencies };
}
