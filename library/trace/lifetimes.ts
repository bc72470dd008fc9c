// When each register is in use, and for what.

import { heldValues } from './labels.ts';
import { countUpTo, type Moment, type Trace, type Window } from './model.ts';

/** A register holds a value from the instruction that writes it to the last one that reads it. */
export interface Lifetime {
  readonly register: number;
  /** The quantity that it holds or is part of, if an annotation says. */
  readonly name?: string;
  /** The end of the writing instruction, or the start of the window. */
  readonly start: Moment;
  /** The end of the last reading instruction, or of the window. */
  readonly end: Moment;
}

/** One value of a register, in positions. */
interface Tenancy {
  name?: string;
  start: number;
  end: number;
  /** It was computed from the value before it, as each step of a running sum is. */
  readonly continues: boolean;
}

/** Whether the register's value at `position` is read again. What the function wrote last is taken to be wanted. */
function isReadLater({ steps }: Trace, bit: number, position: number): boolean | 'never used again' {
  for (let step = position; step < steps.reads.length; step++) {
    if (steps.reads[step]! & bit) return true;
    if (steps.writes[step]! & bit) return false;
  }
  return 'never used again';
}

function tenanciesOf(trace: Trace, register: number, { from, to }: Window, firstName?: string): Tenancy[] {
  const { steps, values } = trace;
  const bit = 1 << register;
  const tenancies: Tenancy[] = [{ name: firstName, start: from, end: from, continues: false }];
  let next = countUpTo(values, from, (value) => value.position);
  for (let step = from; step < to; step++) {
    const isRead = (steps.reads[step]! & bit) !== 0;
    if (isRead) tenancies.at(-1)!.end = step + 1;
    if (steps.writes[step]! & bit) tenancies.push({ start: step + 1, end: step + 1, continues: isRead });
    for (; values[next]?.position === step + 1; next++) {
      if (values[next]!.registers.includes(register)) tenancies.at(-1)!.name ??= values[next]!.name;
    }
  }
  const last = tenancies.at(-1)!;
  const later = isReadLater(trace, bit, to);
  if (later === true || (later === 'never used again' && last.name === 'result')) last.end = to;
  return tenancies;
}

/** Steps towards a named value take its name, and neighbours with one name become one. */
function joined(tenancies: readonly Tenancy[]): Tenancy[] {
  const result: Tenancy[] = [];
  for (const tenancy of tenancies.toReversed()) {
    const following = result.at(-1);
    if (following?.continues && (tenancy.name ?? following.name) === following.name) {
      result[result.length - 1] = { ...tenancy, name: following.name, end: following.end };
    } else {
      result.push(tenancy);
    }
  }
  return result.reverse();
}

/** By register, then in order of time. A value that is never read has no lifetime. */
export function lifetimesIn(trace: Trace, registers: readonly number[], window: Window): Lifetime[] {
  const held = heldValues(trace, window.from);
  const moment = (position: number): Moment => ({ position, cycle: trace.steps.cycles[position]! });
  return registers.flatMap((register) => {
    const firstName = held.find((value) => value.registers.includes(register))?.name;
    return joined(tenanciesOf(trace, register, window, firstName))
      .filter(({ start, end }) => end > start)
      .map(({ name, start, end }) => ({ register, name, start: moment(start), end: moment(end) }));
  });
}
