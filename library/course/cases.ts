// The inputs on which an answer in assembly is tried.

import { boundsOf, type Contract } from '../catalog/contract.ts';
import type { Expectation } from '../catalog/expectation.ts';
import { extremeInputs, type Data, type InputDescription } from '../catalog/index.ts';
import { drawn } from '../catalog/inputs.ts';
import { seededStreams } from '../seeds.ts';
import type { CodeExercise } from './exercise.ts';

export interface Case {
  /** Those that the grader varies. */
  readonly inputs: Data;
  /** With those that follow from them. */
  readonly passed: Data;
  readonly expected: Readonly<Record<string, Expectation>>;
}

const RANDOM_CASES = 200;
const MOST_EXTREME_CASES = 600;

/** The example comes first, since a failure is easiest to follow there. The random cases come last. */
export function casesFor(exercise: CodeExercise, contract: Contract, seed: number): Case[] {
  const { example, corners = [] } = exercise;
  const varied = contract.inputs
    .filter(({ name }) => name in example)
    .map((input): InputDescription => ({ name: input.name, length: input.type.length, bounds: boundsOf(input) }));
  const extremes = extremeInputs(varied);
  const stride = Math.ceil(extremes.length / MOST_EXTREME_CASES);
  const stream = seededStreams(seed)();
  const random = (): Data => Object.fromEntries(varied.map((input) => [input.name, drawn(stream, input)]));
  return [
    example,
    ...corners,
    ...extremes.filter((_, index) => index % stride === 0),
    ...Array.from({ length: RANDOM_CASES }, random),
  ].map((inputs) => ({
    inputs,
    passed: { ...inputs, ...exercise.prepare?.(inputs) },
    expected: exercise.expected(inputs),
  }));
}
