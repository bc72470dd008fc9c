// The catalog's hardware. A circuit has no instructions, board or memory map, so it is no `Entry` and stands apart.

import { TwiddleError } from '../../errors.ts';
import type { UnitOperation } from '../../hardware/index.ts';
import { FPGA } from '../../machine/index.ts';
import { checkText } from '../../misuse.ts';
import { dilithium, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, type Operation } from '../operation.ts';
import inverse from '../operations/dilithium-intt.ts';
import forward from '../operations/dilithium-ntt.ts';
import pointwise from '../operations/dilithium-pointwise.ts';

export interface CircuitEntry {
  readonly id: string;
  readonly cpu: typeof FPGA;
  readonly source: string;
  /** Its inputs go into the unit's RAMs a, b and c in turn. */
  readonly operation: Operation;
  readonly command: UnitOperation;
}

/** Software does these inside other loops, so only the hardware has them as operations. */
const sum = (name: string, title: string, sign: number): Operation =>
  operation<{ a: number[]; b: number[] }>({
    id: `dilithium/${name}`,
    title: `Dilithium’s ${title} of two polynomials`,
    symbol: `dilithium_${name}`,
    picture: 'stages',
    inputs: ['a', 'b'],
    outputs: ['c'],
    expected: ({ a, b }) => ({ c: congruent(polynomial.sum([a, b.map((each) => sign * each)]), dilithium.Q) }),
    variants: [],
  });

const OPERATIONS: Readonly<Record<UnitOperation, Operation>> = {
  ntt: forward,
  intt: inverse,
  multiply: pointwise.find(({ id }) => id === 'dilithium/pointwise')!,
  accumulate: pointwise.find(({ id }) => id === 'dilithium/pointwise-accumulate')!,
  add: sum('add', 'sum', 1),
  subtract: sum('subtract', 'difference', -1),
};

export const CIRCUITS: readonly CircuitEntry[] = Object.entries(OPERATIONS).map(([command, each]) => ({
  id: `${each.id}/2x2`,
  cpu: FPGA,
  source: 'native/fpga/poly_arith.v',
  operation: each,
  command: command as UnitOperation,
}));

export function findCircuit(id: string): CircuitEntry {
  const wanted = checkText('The id', id).toLowerCase();
  const entry = CIRCUITS.find((each) => each.id === wanted || each.operation.id === wanted);
  if (entry) return entry;
  const ids = CIRCUITS.map((each) => each.id).join(', ');
  const model = wanted.startsWith('ml-dsa') ? ' The whole accelerator is a model, which `schedule` runs.' : '';
  throw new TwiddleError('usage', `The catalog has no "${id}" for ${FPGA}. It has ${ids}.${model}`);
}
