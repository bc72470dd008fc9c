// For tests: a catalog entry at each of the emulator's speeds.

import { expect } from 'vitest';
import { CHECKPOINT_INTERVAL } from '../../emulator/protocol.ts';
import { Dice } from '../machine/dice.testing.ts';
import { atEachSpeed, Race } from '../machine/speeds/race.testing.ts';
import { profile } from '../trace/index.ts';
import type { Entry } from './entries.ts';
import { Kernel } from './kernel.ts';
import { briefSeedOf } from './samples.testing.ts';

type Named = Pick<Entry, 'id' | 'cpu'>;

/** A scheme is compared at every checkpoint. A kernel is too short for those, so it is compared at random moments. */
export async function raceEntry({ id, cpu, operation }: Entry): Promise<void> {
  const kernels = await atEachSpeed((pace) => Kernel.load(id, { cpu, ...pace }), !operation.scheme);
  const race = new Race(kernels.map(({ program }) => program.machine));
  const dice = new Dice(1);
  for (const seed of operation.scheme ? [briefSeedOf(kernels.at(-1)!)] : [1, 2, 3]) {
    race.all((_, index) => kernels[index]!.enter({ seed }).inputs);
    const stride = (): number => (seed === 3 && !operation.scheme ? 1 + dice.below(5000) : CHECKPOINT_INTERVAL);
    expect(race.finish(stride)).toBe('returned');
  }
  // Nothing in a short scheme need get hot enough to be translated.
  if (!operation.scheme || race.machines[0]!.state().instructions > 4e6) race.expectSpeedsUsed(0);
}

/** What probes and the profiler make of a run. */
export async function raceRecordings({ id, cpu }: Named): Promise<void> {
  const kernels = await atEachSpeed((pace) => Kernel.load(id, { cpu, ...pace }), false);
  const [expected, ...others] = kernels.map((kernel) => {
    const result = kernel.run();
    const before = kernel.program.machine.effort();
    const profiled = profile(kernel.program);
    const after = kernel.program.machine.effort();
    const share = (after.interpreted + after.translated - before.interpreted - before.translated) / result.instructions;
    return { result, profiled, usesBlocks: share > 0.5 };
  });
  for (const other of others) expect(other).toEqual({ ...expected, usesBlocks: true });
}
