// Runs both sides of a comparison on their CPU's default board and layout.

import { findBoard } from '../../library/machine/index.ts';
import { Bench } from '../../library/papers/bench.ts';
import { loadFigures } from '../../library/papers/index.ts';
import { comparable } from '../../library/papers/recipes/signatures.ts';
import type { Comparison } from './comparisons.ts';

export interface Cost {
  readonly cycles: number;
  readonly flashBytes: number;
  readonly ramBytes: number;
}

export interface Measured extends Comparison {
  readonly published?: number;
  readonly paper?: Cost;
  readonly tuned: Cost;
  /** On AVR, over the published figure if there is one. On Arm, over the lower of that and our paper variant's. */
  readonly speedUp?: number;
}

const bench = new Bench();

/** Signing on AVR is compared for one attempt. */
const attemptsOf = ({ cpu, operation, level }: Comparison): number =>
  cpu === 'avr' && operation.endsWith('/sign') ? level!.attempts : 1;

export async function costOf(comparison: Comparison, variant: string): Promise<Cost> {
  const { cpu, operation, level } = comparison;
  const conditions = { cpu, board: findBoard(cpu).name };
  const signature = level && comparable(operation.split('/')[1]!, conditions, level);
  const trial = await bench.trial(`${operation}/${variant}`, signature?.conditions ?? conditions);
  const { cycles } = signature?.costOf(trial) ?? trial.result;
  const { flashBytes, ramBytes } = trial.result;
  return { cycles: Math.round(cycles / attemptsOf(comparison)), flashBytes, ramBytes };
}

async function publishedOf(comparison: Comparison): Promise<number | undefined> {
  if (!comparison.figure) return undefined;
  const wanted = comparison.figure;
  const found = (await loadFigures()).filter(
    ({ paper, table, subject, operation, platform, implementation }) =>
      [paper, table, subject, operation].every((field, index) => field === wanted[index]) &&
      platform === comparison.cpu &&
      implementation.includes(wanted[4]),
  );
  if (found.length !== 1) throw new Error(`${found.length} published figures are ${wanted.join(', ')}.`);
  return Math.round(found[0]!.published / attemptsOf(comparison));
}

export async function measure(comparison: Comparison): Promise<Measured> {
  const { cpu, paperVariant, variant = 'tuned' } = comparison;
  const published = await publishedOf(comparison);
  const paper = paperVariant === undefined ? undefined : await costOf(comparison, paperVariant);
  const tuned = await costOf(comparison, variant);
  const reference = cpu === 'avr' ? (published ?? paper?.cycles) : paper && Math.min(published!, paper.cycles);
  return { ...comparison, published, paper, tuned, speedUp: reference && reference / tuned.cycles };
}
