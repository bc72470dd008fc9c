import { wrap } from 'comlink';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Machines } from './machines.ts';
import { Runner, type RemoteMachines, type Snapshot } from './runner.ts';
import { failureOf } from './worker-failure.ts';

// Started as the page loads, so that the emulator compiles while React renders.
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

const workerFailure = failureOf(worker);

const RemoteClass = wrap<typeof Machines>(worker);
const connect = (): Promise<RemoteMachines> => Promise.race([new RemoteClass(), workerFailure]);

/** A runner with machines of its own. It shows nothing until it is opened. */
export function useRunner(): [Snapshot, Runner] {
  const [runner] = useState(() => new Runner(connect));
  useEffect(() => () => runner.close(), [runner]);
  return [useSyncExternalStore(runner.subscribe, runner.getSnapshot), runner];
}
