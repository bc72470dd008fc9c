// `npm run fuzz -- TARGET MINUTES [SEED]` feeds damaged input to one of our readers. Each seed gives one input. It
// runs in a worker, so that a hang or a lack of memory is caught and reported like any other failure.

import { randomInt } from 'node:crypto';
import { Worker } from 'node:worker_threads';
import { TARGETS } from './targets.ts';
import type { Job, Outcome } from './worker.ts';

const HANG_SECONDS = 20;
const MOST_MEGABYTES = 500;
/** A worker does not inherit the loader that reads TypeScript. */
const WORKER = `import('tsx/esm/api').then((tsx) => (tsx.register(), import('${import.meta.resolve('./worker.ts')}')))`;

const [target = '', minutes = '', seed = String(randomInt(1, 2 ** 30))] = process.argv.slice(2);
if (!Object.hasOwn(TARGETS, target) || !/^\d+(\.\d+)?$/.test(minutes) || !/^[1-9]\d{0,9}$/.test(seed)) {
  console.error(`Usage: npm run fuzz -- <${Object.keys(TARGETS).join('|')}> <minutes> [seed]`);
  process.exit(2);
}

const job: Job = {
  target: target as Job['target'],
  minutes: Number(minutes),
  firstSeed: Number(seed),
  currentSeed: new Uint32Array(new SharedArrayBuffer(4)),
};

function fail(cause: string): never {
  console.error(cause);
  if (job.currentSeed[0]) console.error(`Repeat it with: npm run fuzz -- ${target} 0 ${job.currentSeed[0]}`);
  process.exit(1);
}

let lastSeed = 0;
setInterval(() => {
  if (lastSeed !== 0 && job.currentSeed[0] === lastSeed) fail(`An input has hung for ${HANG_SECONDS} s.`);
  lastSeed = job.currentSeed[0]!;
}, 1000 * HANG_SECONDS).unref();

console.log(`Fuzzing ${target} from seed ${seed}.`);
new Worker(WORKER, { eval: true, workerData: job, resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES } })
  .on('error', (error) => fail(error.stack ?? error.message))
  .on('message', ({ inputs, refused, slowest }: Outcome) => {
    console.log(`No failure in ${inputs} inputs, of which ${refused} were refused.`);
    console.log(`The slowest, with seed ${slowest.seed}, took ${Math.round(slowest.ms)} ms.`);
  });
