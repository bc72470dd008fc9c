// What the arithmetic unit holds between two clock edges, read from the Verilog's signals.

import { dilithium } from '../reference/index.ts';
import type { Circuit } from './circuit.ts';

/** The coefficients in a row of the RAM, and the butterflies that work on them. */
export const LANES = 4;
export const ROWS: number = dilithium.N / LANES;
export const LANE_BITS = 24;
const ADDRESS_BITS = 6;

/** A value on its way through the pipeline. Step n belongs to the nth row read. */
export interface Staged<Value = number> {
  readonly step: number;
  readonly value: Value;
}

/** A butterfly's signals, with the clocks that a step takes from its inputs to each. */
const BUTTERFLY_SIGNALS = {
  top: ['top', 0],
  bottom: ['bottom', 0],
  twiddle: ['twiddle', 0],
  product: ['multiplier.product', 1],
  quotient: ['multiplier.quotient', 2],
  remainder: ['multiplier.remainder', 3],
  topOut: ['top_out', 4],
  bottomOut: ['bottom_out', 4],
} as const;

export type ButterflyState = { readonly [Name in keyof typeof BUTTERFLY_SIGNALS]?: Staged };

/** A part that no step is passing through holds leftovers, and is undefined here. */
export interface ClockState {
  /** The polynomial a as it lies in the RAM: four coefficients for each address. */
  readonly ram: readonly number[];
  /** The row that the algorithm asks for, and the address where the resolver finds it. */
  readonly reading?: Staged<{ readonly row: number; readonly address: number }>;
  /** The row that was asked for a clock ago. */
  readonly read?: Staged<readonly number[]>;
  /** Row by row, each with the step that brought it. They shift towards row 0, or column 0 if `isSideways`. */
  readonly cells: readonly (Staged | undefined)[];
  readonly isSideways: boolean;
  readonly butterflies: readonly ButterflyState[];
  /** Those that have been read and are yet to be written, the newest first. */
  readonly addresses: readonly (Staged | undefined)[];
  /** What the next edge stores. */
  readonly writing?: Staged<{ readonly address: number; readonly coefficients: readonly number[] }>;
}

export function stateOf(circuit: Circuit): ClockState {
  const unit = (name: string): number => circuit.get(`unit.${name}`);
  const [count, steps] = [circuit.get('busy') ? unit('count') : -Infinity, unit('steps')];
  const staged = <Value>(clocksAgo: number, value: Value): Staged<Value> | undefined =>
    count >= clocksAgo && count - clocksAgo < steps ? { step: count - clocksAgo, value } : undefined;

  const butterfly = (lane: number): ButterflyState => {
    const arrival = unit(lane < LANES / 2 ? 'to_first_column' : 'to_second_column');
    const signals = Object.entries(BUTTERFLY_SIGNALS);
    return Object.fromEntries(
      signals.map(([name, [path, stage]]) => [name, staged(arrival + stage, unit(`lane[${lane}].butterfly.${path}`))]),
    );
  };
  const isSideways = unit('fifos.sideways') === 1;
  const cell = (value: number, index: number): Staged | undefined => {
    const [row, column] = [Math.floor(index / LANES), index % LANES];
    const [fromExit, across] = isSideways ? [column, row] : [row, column];
    const slot = steps > ROWS ? staged(unit('to_transposer') + LANES - fromExit, value) : undefined;
    // A block that is leaving came in across the way that it now moves.
    const isLeaving = slot && slot.step % LANES >= fromExit;
    return isLeaving ? { step: slot.step - (slot.step % LANES) + across, value } : slot;
  };
  const row = (name: string): number[] => circuit.fields(name, LANE_BITS, LANES);
  const depth = unit('depth');
  return {
    ram: circuit.fields('ram_a.rows', LANE_BITS, dilithium.N),
    reading: staged(0, { row: unit('row'), address: circuit.get('ram_a.read_address') }),
    read: staged(1, row('a')),
    cells: circuit.fields('unit.fifos.cells', LANE_BITS, LANES * LANES).map(cell),
    isSideways,
    butterflies: Array.from({ length: LANES }, (_, lane) => butterfly(lane)),
    addresses: circuit.fields('unit.address_fifo', ADDRESS_BITS, depth).map((each, age) => staged(age + 1, each)),
    writing: staged(depth, { address: circuit.get('ram_a.write_address'), coefficients: row('ram_a.write_data') }),
  };
}
