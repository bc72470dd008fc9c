// One run of a circuit of the catalog, checked against the same reference as the software.

import { TwiddleError } from '../../errors.ts';
import { ArithmeticUnit, type ClockState } from '../../hardware/index.ts';
import { FPGA } from '../../machine/index.ts';
import { checkOptions } from '../../misuse.ts';
import { dilithium } from '../../reference/index.ts';
import { findCircuit, type CircuitEntry } from './circuits.ts';
import { describeMismatch, describeOutOfBounds } from '../expectation.ts';
import { completeInputs, type InputDescription } from '../inputs.ts';
import type { RunOptions, Verdict } from '../kernel.ts';
import type { Data, Outputs } from '../operation.ts';

export type CircuitOptions = Pick<RunOptions, 'input' | 'seed'>;

export interface CircuitRun extends Verdict {
  readonly id: string;
  readonly cpu: typeof FPGA;
  /** Filling the RAMs and reading the result are not counted. */
  readonly cycles: number;
  readonly inputs: Data;
}

export interface CircuitRecording extends CircuitRun {
  readonly entry: CircuitEntry;
  readonly inputDescriptions: readonly InputDescription[];
  /** The state after each number of cycles, from none to all. */
  readonly clocks: readonly ClockState[];
}

const LARGEST = BigInt(dilithium.Q - 1);
/** The unit leaves no factor in any result. */
const CONSTANTS = { scale: 1 };
const RAMS = ['a', 'b', 'c'] as const;

const inputsOf = ({ operation }: CircuitEntry): InputDescription[] =>
  operation.inputs.map((name) => ({ name, length: dilithium.N, bounds: { low: -LARGEST, high: LARGEST } }));

function refuseOthers(options: CircuitOptions): void {
  const isSet = (value: unknown): boolean => value !== undefined;
  const [other] =
    Object.entries(options).find(([name, value]) => !/^(cpu|input|seed)$/.test(name) && isSet(value)) ?? [];
  if (other === undefined) return;
  const words = other.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  throw new TwiddleError('usage', `The option ${words} does not apply to ${FPGA}, which takes only input and seed.`);
}

async function simulate(
  entry: CircuitEntry,
  options: CircuitOptions,
  onClock?: (state: ClockState) => void,
): Promise<CircuitRun> {
  refuseOthers(checkOptions(options));
  const { id, cpu, operation, command } = entry;
  const { input = {}, seed = 1 } = options;
  const inputs = completeInputs(inputsOf(entry), input, seed);
  const unit = await ArithmeticUnit.load();
  for (const [index, name] of operation.inputs.entries()) unit.write(RAMS[index]!, inputs[name] as number[]);
  const cycles = unit.execute(command, onClock);

  const [name, result] = [operation.outputs[0]!, unit.read()];
  const outputs: Outputs = { [name]: result, ...(operation.outputs.includes('scale') && CONSTANTS) };
  const problem =
    describeMismatch(name, result, operation.expected(inputs, CONSTANTS)[name]!) ??
    describeOutOfBounds(name, result, { low: 0n, high: LARGEST });
  return { id, cpu, cycles, correct: !problem, ...(problem && { problem }), outputs, inputs };
}

export async function runCircuit(id: string, options: CircuitOptions = {}): Promise<CircuitRun> {
  return simulate(findCircuit(id), options);
}

/** A run with every clock kept, for views to index. */
export async function recordCircuit(id: string, options: CircuitOptions = {}): Promise<CircuitRecording> {
  const entry = findCircuit(id);
  const clocks: ClockState[] = [];
  const result = await simulate(entry, options, (state) => clocks.push(state));
  return { ...result, entry, inputDescriptions: inputsOf(entry), clocks };
}
