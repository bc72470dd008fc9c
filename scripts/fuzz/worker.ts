import { mkdirSync, writeFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { Dice } from '../../library/assembler/fixtures.ts';
import { TwiddleError } from '../../library/errors.ts';
import { processorMs } from '../bench/measure.ts';
import { TARGETS, type Trial } from './targets.ts';

export interface Job {
  readonly target: keyof typeof TARGETS;
  /** 0 runs the first seed alone. */
  readonly minutes: number;
  readonly firstSeed: number;
  /** Shared with the main thread. It is 0 until the first input. */
  readonly currentSeed: Uint32Array;
}

export interface Outcome {
  inputs: number;
  refused: number;
  slowest: { readonly ms: number; readonly seed: number };
}

const MOST_MS = 2000;
const FOLDER = 'build/fuzz';

function attempt(trial: Trial, seed: number, outcome: Outcome): void {
  const ms = processorMs(() => {
    try {
      trial.run();
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      outcome.refused++;
    }
  });
  if (ms > outcome.slowest.ms) outcome.slowest = { ms, seed };
  if (ms > MOST_MS) throw new Error(`An input took ${Math.round(ms)} ms of processor time.`);
}

const { target, minutes, firstSeed, currentSeed } = workerData as Job;
const trialFor = TARGETS[target]();
const outcome: Outcome = { inputs: 0, refused: 0, slowest: { ms: 0, seed: firstSeed } };
const deadline = performance.now() + 60_000 * minutes;
do {
  const seed = firstSeed + outcome.inputs++;
  // The generator's first numbers are much alike for neighbouring seeds.
  const dice = new Dice(Math.imul(seed, 0x9e3779b1));
  for (let count = 0; count < 4; count++) dice.word();
  const trial = trialFor(dice);
  if (minutes === 0) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/${target}-${seed}`, trial.input);
    console.log(`The input is in ${FOLDER}/${target}-${seed}.`);
  }
  currentSeed[0] = seed;
  attempt(trial, seed, outcome);
} while (performance.now() < deadline);
parentPort!.postMessage(outcome);
