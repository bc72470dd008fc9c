// The profile's tables, whose formats are in wasm/abi/twiddle.h.

import { FRAME_ENTRIES, type PROFILE_TABLES } from '../../../emulator/protocol.ts';
import type { Machine } from '../../machine/index.ts';
import type { Functions } from './functions.ts';
import type { CallFrame, CallSpan, CycleWindow, Timeline } from './model.ts';

const SEVERAL_FUNCTIONS = 2 ** 32 - 1;

function rowsOf<const Column extends string>(
  machine: Machine,
  table: (typeof PROFILE_TABLES)[number],
  columns: readonly Column[],
): Record<Column, number>[] {
  const numbers = machine.profileTable(table);
  return Array.from({ length: numbers.length / columns.length }, (_, index) => {
    const row = {} as Record<Column, number>;
    columns.forEach((name, column) => (row[name] = numbers[index * columns.length + column]!));
    return row;
  });
}

export const costRows = (machine: Machine): Record<'address' | 'reason' | 'cycles', number>[] =>
  rowsOf(machine, 'costs', ['address', 'reason', 'cycles']);

export const treeRows = (machine: Machine): Record<'parent' | 'address' | 'calls' | 'selfCycles', number>[] =>
  rowsOf(machine, 'tree', ['parent', 'address', 'calls', 'selfCycles']);

export function framesOf(machine: Machine, functions: Functions): CallFrame[] {
  return rowsOf(machine, 'frames', ['address', 'entry', 'site', 'sp', 'exception', 'position', 'cycle']).map(
    ({ address, entry, site, position, cycle }, depth) => ({
      name: functions.nameOf(address),
      address,
      entry: FRAME_ENTRIES[entry]!,
      ...(depth > 0 && { site }),
      start: { position, cycle },
    }),
  );
}

export function timelineOf(machine: Machine, functions: Functions, window: CycleWindow, grain: number): Timeline {
  const columns = ['address', 'depth', 'calls', 'fromPosition', 'from', 'toPosition', 'to'] as const;
  const spans = rowsOf(machine, 'spans', columns).map(
    ({ address, depth, calls, fromPosition, from, toPosition, to }): CallSpan => ({
      ...(address !== SEVERAL_FUNCTIONS && { name: functions.nameOf(address) }),
      depth,
      calls,
      start: { position: fromPosition, cycle: from },
      end: { position: toPosition, cycle: to },
    }),
  );
  const samples = rowsOf(machine, 'samples', ['position', 'stackBytes']);
  return {
    ...window,
    grain,
    spans: spans.sort((a, b) => a.start.cycle - b.start.cycle || a.depth - b.depth),
    positions: samples.map(({ position }) => position),
    stackBytes: samples.slice(1).map(({ stackBytes }) => stackBytes),
  };
}
