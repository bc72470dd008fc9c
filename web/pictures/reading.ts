// What all pictures do to read a recording.

import { rowAt, type Recording } from '../../library/index.ts';

/** The instruction that leads from position `step` to the next, with real registers. */
export const instructionAt = ({ listing, trace }: Recording, step: number): string =>
  rowAt(listing, trace.steps.addresses[step])?.disassembly ?? '';

/** Works a value out once for each subject, and lets it go with the subject. */
export function oncePer<Subject extends object, Value, Rest extends unknown[]>(
  compute: (subject: Subject, ...rest: Rest) => Value,
): (subject: Subject, ...rest: Rest) => Value {
  const known = new WeakMap<Subject, Value>();
  return (subject, ...rest) => {
    if (!known.has(subject)) known.set(subject, compute(subject, ...rest));
    return known.get(subject)!;
  };
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
