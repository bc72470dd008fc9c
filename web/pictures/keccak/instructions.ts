// What a round's instructions are and when they run, from the listing's text and the trace's cycles.

import type { Recording } from '../../../library/index.ts';
import { instructionAt } from '../reading.ts';
import type { Round } from './rounds.ts';

/** The position after each instruction that does nothing but rotate. */
export function rotationsIn(recording: Recording, { start, end }: Round): number[] {
  const positions = Array.from({ length: end - start }, (_, index) => start + index + 1);
  return positions.filter((position) => instructionAt(recording, position - 1).startsWith('ror'));
}

/** A single load or store may overlap the load just before it. */
export const KINDS = ['load', 'later-load', 'store', 'later-store', 'other'] as const;
export type Kind = (typeof KINDS)[number];

function accessAt(recording: Recording, step: number): 'load' | 'store' | 'other' {
  const mnemonic = /^(ldr|str)(?:s?[bh])?(?:\.[nw])? /.exec(instructionAt(recording, step))?.[1];
  return mnemonic === 'ldr' ? 'load' : mnemonic === 'str' ? 'store' : 'other';
}

function kindAt(recording: Recording, step: number): Kind {
  const access = accessAt(recording, step);
  return access !== 'other' && accessAt(recording, step - 1) === 'load' ? `later-${access}` : access;
}

export type Phase = 'address' | 'wait' | 'data' | 'store' | 'work';

export interface Slot {
  readonly step: number;
  readonly text: string;
  readonly kind: Kind;
  /** The cycles that it adds to the count. */
  readonly cost: number;
  /** The cycle of its first phase. One that costs less than its phases began during the instruction before. */
  readonly firstCycle: number;
  readonly phases: readonly Phase[];
}

export function slotFor(recording: Recording, step: number): Slot {
  const { cycles } = recording.trace.steps;
  const cost = cycles[step + 1]! - cycles[step]!;
  const repeated = (phase: Phase, times: number): Phase[] => Array<Phase>(Math.max(times, 0)).fill(phase);
  const phases = {
    load: ['address', ...repeated('wait', cost - 2), 'data'] as Phase[],
    store: [...repeated('wait', cost - 1), 'store'] as Phase[],
    other: repeated('work', Math.max(cost, 1)),
  }[accessAt(recording, step)];
  const text = instructionAt(recording, step).replace(/\.w\b/, '');
  return { step, text, kind: kindAt(recording, step), cost, firstCycle: cycles[step + 1]! - phases.length, phases };
}

export interface Tally {
  /** The position after each instruction of one kind. */
  readonly positions: number[];
  /** Entry n is the cycles that the first n of them took. */
  readonly cycles: number[];
}

export function talliesOf(recording: Recording, permutation: readonly Round[]): Record<Kind, Tally> {
  const { cycles } = recording.trace.steps;
  const tallies = Object.fromEntries(KINDS.map((kind): [Kind, Tally] => [kind, { positions: [], cycles: [0] }]));
  for (let step = permutation[0]!.start; step < permutation.at(-1)!.end; step++) {
    const tally = tallies[kindAt(recording, step)]!;
    tally.positions.push(step + 1);
    tally.cycles.push(tally.cycles.at(-1)! + cycles[step + 1]! - cycles[step]!);
  }
  return tallies as Record<Kind, Tally>;
}
