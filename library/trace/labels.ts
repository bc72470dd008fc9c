// What each register holds at a moment.

import { checkMadeBy, expectThat } from '../misuse.ts';
import { countUpTo, type Trace, type TracedValue } from './model.ts';

const maskOf = (registers: readonly number[]): number =>
  registers.reduce((mask, register) => mask | (1 << register), 0);

const namedMasks = new WeakMap<Trace['values'], number>();

function everNamedIn(values: Trace['values']): number {
  if (!namedMasks.has(values))
    namedMasks.set(
      values,
      values.reduce((mask, { registers }) => mask | maskOf(registers), 0),
    );
  return namedMasks.get(values)!;
}

/**
 * The quantities that are still whole in registers at `position`. A name holds until one of its registers is written
 * or named again, so no two of these share a register.
 */
export function heldValues(trace: Trace, position: number): TracedValue[] {
  checkMadeBy('The trace', trace, 'steps', 'record(…).trace');
  expectThat(Number.isInteger(position), 'The position', 'a whole number', position);
  const { values, steps } = trace;
  const held: TracedValue[] = [];
  // Walking back in time, these are the registers that have been written or named since.
  let superseded = 0;
  let step = position;
  const everNamed = everNamedIn(values);
  const last = countUpTo(values, position, (value) => value.position) - 1;
  for (let index = last; index >= 0 && (everNamed & ~superseded) !== 0; index--) {
    const value = values[index]!;
    while (step > value.position) superseded |= steps.writes[--step]!;
    const mask = maskOf(value.registers);
    if (mask !== 0 && (mask & superseded) === 0) held.push(value);
    superseded |= mask;
  }
  return held;
}

/** No word takes longer than this many instructions to put together. */
const LOOK_AHEAD = 256;

/**
 * The quantities of several registers that are under construction at `position`: the code has written some of their
 * bytes, and will name them before it starts those bytes afresh. `held` are the whole ones, which these avoid.
 */
export function formingValues({ values, steps }: Trace, position: number, held: readonly TracedValue[]): TracedValue[] {
  const first = countUpTo(values, position, (value) => value.position);
  let written = 0;
  for (let step = values[first - 1]?.position ?? 0; step < position; step++) written |= steps.writes[step]!;

  const forming: TracedValue[] = [];
  let taken = maskOf(held.flatMap(({ registers }) => registers));
  let step = position;
  for (let index = first; index < values.length && values[index]!.position < position + LOOK_AHEAD; index++) {
    const value = values[index]!;
    for (; step < value.position; step++) written &= ~(steps.writes[step]! & ~steps.reads[step]!);
    const mask = maskOf(value.registers);
    if (value.registers.length > 1 && (mask & written) !== 0 && (mask & taken & written) === 0) forming.push(value);
    taken |= mask;
  }
  return forming;
}
