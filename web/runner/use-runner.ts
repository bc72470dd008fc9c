import { wrap } from 'comlink';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Machines, RunRequest } from './machines.ts';
import { Runner, type RemoteMachines, type Snapshot } from './runner.ts';

// Started as the page loads, so that the emulator compiles while React renders.
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

const workerFailure = new Promise<never>((_, reject) => {
  worker.addEventListener('error', () =>
    reject(new Error('The emulator could not be loaded. Try reloading the page.')),
  );
});

const RemoteClass = wrap<typeof Machines>(worker);
const connect = (): Promise<RemoteMachines> => Promise.race([new RemoteClass(), workerFailure]);

/** Runs `request`, again whenever it is a new object. */
export function useRunner(request: RunRequest): [Snapshot, Runner] {
  const [runner] = useState(() => new Runner(connect));
  useEffect(() => runner.open(request), [runner, request]);
  return [useSyncExternalStore(runner.subscribe, runner.getSnapshot), runner];
}
