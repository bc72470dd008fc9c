// A trace as it is recorded: a few flat lists, which cross from a worker to a page ten times as fast as its objects.

import type { Steps, Trace, TracedValue } from './model.ts';
import { RegionList } from './region-list.ts';

/** What one annotation says, whenever it is passed. */
export type Mark =
  | { readonly form: 'begin'; readonly kind: string; readonly keys: readonly string[] }
  | { readonly form: 'end'; readonly kind: string }
  | ({ readonly form: 'value' } & Pick<TracedValue, 'name' | 'type' | 'bounds' | 'contract' | 'registers'>);

export interface PackedTrace {
  readonly steps: Steps;
  readonly marks: readonly Mark[];
  /** For each annotation that was passed: its index in `marks`, and the position. */
  readonly passings: readonly number[];
  /** Of each region, in turn. */
  readonly keys: readonly number[];
  readonly values: readonly bigint[];
}

export function unpackTrace({ steps, marks, passings, ...numbers }: PackedTrace): Trace {
  const regions = new RegionList();
  const values: TracedValue[] = [];
  let key = 0;
  for (let index = 0; index < passings.length; index += 2) {
    const [mark, position] = [marks[passings[index]!]!, passings[index + 1]!];
    const cycle = steps.cycles[position]!;
    if (mark.form === 'begin') {
      const keys: Record<string, number> = {};
      for (const name of mark.keys) keys[name] = numbers.keys[key++]!;
      regions.begin(mark.kind, keys, { position, cycle });
    } else if (mark.form === 'end') {
      regions.end(mark.kind, { position, cycle });
    } else {
      const { name, type, bounds, contract, registers } = mark;
      const value = numbers.values[values.length]!;
      values.push({ name, type, value, bounds, contract, registers, position, cycle, region: regions.open });
    }
  }
  return { steps, regions: regions.all, values };
}

/** The arrays among a trace's values, without unpacking the rest. */
export function arraysIn({ marks, passings, values }: PackedTrace): NamedArray[] {
  const arrays = [];
  for (let index = 0, value = 0; index < passings.length; index += 2) {
    const mark = marks[passings[index]!]!;
    if (mark.form !== 'value') continue;
    const { name, type } = mark;
    if (type.length !== undefined) arrays.push({ name, type, value: values[value]!, position: passings[index + 1]! });
    value++;
  }
  return arrays;
}

export type NamedArray = Pick<TracedValue, 'name' | 'type' | 'value' | 'position'>;
