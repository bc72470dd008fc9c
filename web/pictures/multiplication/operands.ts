// What goes into a multiplication. The code names its operands before the region begins, perhaps long before.

import { countUpTo, type Trace, type TracedValue } from '../../../library/index.ts';
import type { Site } from './methods.ts';

/** The latest value, named from `earliest` up to `position`, that `matches`. */
export function latestValue(
  { values }: Trace,
  position: number,
  matches: (value: TracedValue) => boolean,
  earliest = 0,
): TracedValue | undefined {
  let index = countUpTo(values, position, (value) => value.position);
  while (--index >= 0 && values[index]!.position >= earliest) {
    if (!values[index]!.type.length && matches(values[index]!)) return values[index];
  }
  return undefined;
}

/** The position since which a register has been unchanged, and the name that it was given in that time. */
export function contentOf(trace: Trace, register: number, position: number): { since: number; value?: TracedValue } {
  let since = position;
  while (since > 0 && !(trace.steps.writes[since - 1]! & (1 << register))) since--;
  return { since, value: latestValue(trace, position, ({ registers }) => registers.includes(register), since) };
}

/** The named values in the registers that a region reads before it writes them. */
function valuesReadBy(trace: Trace, { start, end }: Site): TracedValue[] {
  let [read, written] = [0, 0];
  for (let step = start.position; step < end.position; step++) {
    read |= trace.steps.reads[step]! & ~written;
    written |= trace.steps.writes[step]!;
  }
  const registers = [...Array(32).keys()].filter((register) => read & (1 << register));
  return registers.flatMap((register) => contentOf(trace, register, start.position).value ?? []);
}

/** Finds an operand by any of its names. */
export type FindOperand = (...names: string[]) => TracedValue | undefined;

/**
 * A function's own argument counts first, so that a slip in moving or splitting it shows as a wrong term. A transform
 * may hold several factors under one name, so there the registers that the region reads come next, whole or in halves.
 * Then come its own butterfly's names: where two share a word, the second is named as the first one's product ends.
 */
export function operandFinder(trace: Trace, site: Site): FindOperand {
  const read = valuesReadBy(trace, site);
  const since = (trace.regions[site.parent] ?? site).start.position;
  const fromHalves = (name: string): TracedValue | undefined => {
    const [low, high] = ['low', 'high'].map((half) => read.find((value) => value.name === `${name}_${half}`));
    return low && high && { ...high, name, value: (high.value << BigInt(high.type.bits / 2)) + low.value };
  };
  return (...names) => {
    const isWanted = ({ name }: TracedValue): boolean => names.includes(name);
    const argument = site.parent < 0 ? latestValue(trace, 0, isWanted) : undefined;
    return (
      argument ??
      read.find(isWanted) ??
      names.map(fromHalves).find(Boolean) ??
      latestValue(trace, site.end.position, (value) => isWanted(value) && value.region === site.parent, since) ??
      latestValue(trace, site.end.position, isWanted)
    );
  };
}
