// Looks for two secrets on which a call takes different numbers of cycles.

import { extremeInputs } from '../catalog/extremes.ts';
import type { Data } from '../catalog/index.ts';
import { drawn } from '../catalog/inputs.ts';
import { seededStreams } from '../seeds.ts';
import type { CheckReport } from './model.ts';
import type { Subject, Variable } from './subject.ts';

const RANDOM_TRIES = 16;
const MOST_TRIES = 400;
/** All the tries together stop at about this many instructions. */
const BUDGET = 100_000_000;

/** The extremes of one input at a time, and then of all together. */
export function* patternsOf(variables: readonly Variable[], base: Data): Generator<Data> {
  const arrays = variables.filter(({ length }) => length);
  if (arrays.length > 1) for (const pattern of extremeInputs(arrays)) yield { ...base, ...pattern };
  for (const variable of variables) for (const pattern of extremeInputs([variable])) yield { ...base, ...pattern };
}

function* candidates({ variables, inputs }: Subject, base: Data): Generator<Data> {
  const secrets = variables.filter(({ isSecret }) => isSecret);
  yield base;
  // A comparison that ends early shows only against what it is compared with.
  for (const { name, length, isBytes } of secrets) {
    const alike = variables.filter(
      (other) => other.name !== name && other.length === length && isBytes && other.isBytes,
    );
    for (const other of alike) yield { ...base, [name]: inputs[other.name]! };
  }
  yield* patternsOf(secrets, base);
  const stream = seededStreams(1)();
  for (let count = 0; count < RANDOM_TRIES; count++) {
    yield {
      ...base,
      ...Object.fromEntries(secrets.map((each) => [each.name, drawn(stream, { ...each, usual: undefined })])),
    };
  }
}

/** `instructions` are those of the run of `base`. A try that faults, or takes far longer, is passed over. */
export function findWitness(subject: Subject, base: Data, instructions: number): CheckReport['witness'] {
  const { machine } = subject.program;
  const longest = 20 * instructions + 100_000;
  let first: { inputs: Data; cycles: number } | undefined;
  let [tries, spent] = [0, 0];
  for (const inputs of candidates(subject, base)) {
    if (++tries > MOST_TRIES || spent > BUDGET) break;
    subject.enter(inputs);
    const hasReturned = machine.run(longest) === 'returned';
    const { cycles, instructions: taken } = machine.state();
    spent += taken;
    if (!hasReturned) continue;
    first ??= { inputs, cycles };
    if (cycles !== first.cycles)
      return [first, { inputs, cycles }].map((run) => ({ cycles: run.cycles, ...subject.example(run.inputs) }));
  }
  return undefined;
}
