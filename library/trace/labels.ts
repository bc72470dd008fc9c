// What each register holds at a moment.

import { countUpTo, type Trace, type TracedValue } from './model.ts';

export const maskOf = (registers: readonly number[]): number =>
  registers.reduce((mask, register) => mask | (1 << register), 0);

/**
 * The quantities that are still whole in registers at `position`. A name holds until one of its registers is written
 * or named again, so no two of these share a register.
 */
export function heldValues({ values, steps }: Trace, position: number): TracedValue[] {
  const held: TracedValue[] = [];
  // Walking back in time, these are the registers that have been written or named since.
  let superseded = 0;
  let step = position;
  for (let index = countUpTo(values, position, (value) => value.position) - 1; index >= 0; index--) {
    const value = values[index]!;
    while (step > value.position) superseded |= steps.writes[--step]!;
    const mask = maskOf(value.registers);
    if (mask !== 0 && (mask & superseded) === 0) held.push(value);
    superseded |= mask;
  }
  return held;
}
