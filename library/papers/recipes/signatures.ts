// The tables of whole signatures. A row is an operation's cycles, the part of them that is hashing, or its stack.

import { signingCost, type RunResult } from '../../catalog/index.ts';
import type { Trial } from '../bench.ts';
import { HAZ_M4, HKS_AVR, HKS_M3, SAM_M3, type Conditions } from '../conditions.ts';
import type { Figure } from '../figures.ts';
import { choose, type Measurement, type TableRecipes } from '../recipe.ts';

/** `attempts` is what the papers' one signature on AVR took, going by its hashing. Ours with `seed` takes as many. */
export const LEVELS = {
  dilithium2: { scheme: 'ml-dsa-44', attempts: 1, seed: 2 },
  dilithium3: { scheme: 'ml-dsa-65', attempts: 2, seed: 2 },
  dilithium5: { scheme: 'ml-dsa-87', attempts: 3, seed: 6 },
};

const STANDARD = 'ML-DSA, where the paper has round-3 Dilithium';
/** Rejected attempts differ only in how far their tests get, so this many give their mean to about 1%. */
const SAMPLED_REJECTIONS = 24;

interface Cost {
  readonly cycles: number;
  readonly hash: number;
}

const costOfRun = ({ result }: Trial): Cost => ({ cycles: result.cycles, hash: result.regions.hash! });

const hashingOf = ({ regions, attempts }: RunResult): Pick<RunResult, 'cycles' | 'attempts'> => ({
  cycles: regions.hash!,
  attempts: attempts!.map((attempt) => ({ ...attempt, cycles: attempt.hashCycles })),
});

const meanCosts = new WeakMap<Trial, Cost>();

function meanCost(trial: Trial): Cost {
  if (meanCosts.has(trial)) return meanCosts.get(trial)!;
  const runs = [trial.result];
  while (runs.flatMap(({ attempts }) => attempts!.slice(1)).length < SAMPLED_REJECTIONS) {
    runs.push(trial.rerun({ seed: runs.length + 1 }));
  }
  const { meanAttempts } = trial.result.signing!;
  const cost = {
    cycles: signingCost(runs, meanAttempts).mean!,
    hash: signingCost(runs.map(hashingOf), meanAttempts).mean!,
  };
  meanCosts.set(trial, cost);
  return cost;
}

function costWithAttempts(trial: Trial, attempts: number): Cost {
  const { id, outputs } = trial.result;
  if (outputs.attempts !== attempts) throw new Error(`The seed for ${id} no longer gives ${attempts} attempts.`);
  return costOfRun(trial);
}

/** How an operation is run so that it compares with the paper's. */
export function comparable(
  step: string,
  conditions: Conditions,
  { attempts, seed }: (typeof LEVELS)['dilithium2'],
): { conditions: Conditions; costOf: (trial: Trial) => Cost; method: string } {
  if (step !== 'sign') return { conditions, costOf: costOfRun, method: STANDARD };
  if (conditions.cpu !== 'avr') {
    const method = `a signature of one attempt, plus the mean rejected attempt for each further one expected; ${STANDARD}`;
    return { conditions, costOf: meanCost, method };
  }
  return {
    conditions: { ...conditions, seed },
    costOf: (trial: Trial) => costWithAttempts(trial, attempts),
    method: `one signature that, like the paper's, is accepted at attempt ${attempts}; ${STANDARD}`,
  };
}

function signature({ subject, operation, unit }: Figure, variant: string, where: Conditions): Measurement | undefined {
  const [, step, part] = /^(keygen|sign|verify)(?: (hashing|stack))?$/.exec(operation) ?? [];
  const level = choose(subject, LEVELS);
  if (!step || !level) return undefined;
  const { conditions, costOf, method } = comparable(step, where, level);
  const id = `${level.scheme}/${step}/${variant}`;
  if (part === 'stack') return { id, conditions, read: ({ result }) => result.stackBytes, method: STANDARD };
  const read = (trial: Trial): number => {
    const { cycles, hash } = costOf(trial);
    if (part === undefined) return cycles;
    return unit === 'percent' ? Math.round((10_000 * hash) / cycles) / 100 : hash;
  };
  return { id, conditions, read, method };
}

/** hks23 Table 9. */
export const hks23OnM3: TableRecipes = (figure) => {
  const variant = choose(figure.implementation, { 'stack C': 'stack-c', 'stack asm': 'stack', 'speed asm': 'hks23' });
  return variant === undefined ? undefined : signature(figure, variant, HKS_M3);
};

/** hks24 Tables 14 to 16, for which its authors ran haz24's code on their own board. */
export const hks24OnM3: TableRecipes = (figure) => signature(figure, figure.ownWork ? 'hks24' : 'haz24', HKS_M3);

/** hks23 Table 10, and hks24 Tables 28 and 29. */
export const onAvr: TableRecipes = (figure) => {
  const { paper, operation, implementation } = figure;
  // The two papers differ only in signing, so they share their other runs.
  const design = operation.startsWith('sign') ? paper : 'hks23';
  const variant = choose(implementation, { montgomery: 'montgomery-c', asm: design, 'barrett C': `${design}-c` })!;
  return signature(figure, variant, HKS_AVR);
};

/** haz24 Table 5. */
export const haz24OnM3: TableRecipes = (figure) => (figure.ownWork ? signature(figure, 'haz24', SAM_M3) : undefined);

/** Dilithium's rows of haz24 Table 6. */
export const haz24OnM4: TableRecipes = (figure) =>
  signature(figure, figure.ownWork ? 'haz24' : 'haz24-baseline-keccak', HAZ_M4);
