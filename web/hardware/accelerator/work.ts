// The accelerator's work, from a run of ML-DSA in a worker.

import { measureLatencies, type Latencies, type measureWorkload, type Workload } from '../../../library/index.ts';
import { workers } from '../../prose/workers.ts';

export interface Work {
  readonly workload: Workload;
  readonly latencies: Latencies;
}

const measured = new Map<string, Workload>();

export async function workOf(...request: Parameters<typeof measureWorkload>): Promise<Work> {
  const key = JSON.stringify(request);
  const [workload, latencies] = await Promise.all([
    measured.get(key) ?? workers.run((services) => services.measureWorkload(...request)),
    measureLatencies(),
  ]);
  measured.set(key, workload);
  return { workload, latencies };
}
