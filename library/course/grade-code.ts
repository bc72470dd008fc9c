// Runs an answer in assembly: on many inputs for its results and cycles, and then on a few under the checkers.

import { boundsOf, Contract } from '../catalog/contract.ts';
import { describeMismatch, describeOutOfBounds } from '../catalog/expectation.ts';
import { extremeInputs, type Data, type InputDescription } from '../catalog/index.ts';
import { drawn } from '../catalog/inputs.ts';
import { check, type Finding } from '../checks/index.ts';
import { subjectOf } from '../checks/subject.ts';
import { TwiddleError } from '../errors.ts';
import { load } from '../loader/index.ts';
import { GuestFault, type CallRequest, type Program } from '../machine/index.ts';
import { seededStreams } from '../seeds.ts';
import { ANSWER_FILE, ANSWER_SYMBOL, boardFor, FRAME_FILE, frameOf, type CodeExercise } from './exercise.ts';
import type { Grade, Stage } from './grade.ts';
import { describeData } from './wording.ts';

const RANDOM_CASES = 200;
const MOST_EXTREME_CASES = 600;
/** A secret's first branch shows on any input, so the checkers need few. */
const CHECKED_CASES = 3;
const MAX_CYCLES = 20_000;

/** An answer that could restate its contract, or declare a secret public, would be grading itself. */
function refuseContractLines({ annotations }: Program): void {
  const own = annotations.find(
    ({ file, statement: { form } }) => form === 'public' || (file !== FRAME_FILE && (form === 'in' || form === 'out')),
  );
  if (!own) return;
  const message = `The contract is given, so an answer may not have the annotation "${own.statement.form}".`;
  throw new TwiddleError('assembly', message, { file: own.file, line: own.line });
}

export async function loadAnswer(exercise: CodeExercise, text: string): Promise<Program> {
  const read = (path: string): string | undefined => (path === ANSWER_FILE ? text : undefined);
  const frame = { name: FRAME_FILE, text: frameOf(exercise) };
  const program = await load(frame, { cpu: exercise.cpu, board: boardFor(exercise), read });
  refuseContractLines(program);
  return program;
}

class Trial {
  readonly #exercise: CodeExercise;
  readonly #program: Program;
  readonly #contract: Contract;

  constructor(exercise: CodeExercise, program: Program, contract: Contract) {
    this.#exercise = exercise;
    this.#program = program;
    this.#contract = contract;
  }

  /** The example comes first, since a failure is easiest to follow there. */
  cases(seed: number): Data[] {
    const { example, corners = [] } = this.#exercise;
    const varied = this.#contract.inputs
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
    ];
  }

  #enter(inputs: Data): ReturnType<Contract['enter']> {
    const passed = { ...inputs, ...this.#exercise.prepare?.(inputs) };
    return this.#contract.enter(this.#program, passed, { maxCycles: MAX_CYCLES });
  }

  request(inputs: Data): CallRequest {
    return this.#contract.requestFor(this.#program, this.#enter(inputs));
  }

  replay(inputs: Data, position = 0): Grade['replay'] {
    const subject = subjectOf(this.request(inputs));
    return { position, ...(subject.example(subject.inputs) as { args: readonly string[] }) };
  }

  /** The cycles of a right result, or what is wrong. */
  run(inputs: Data): number | Pick<Grade, 'message' | 'location'> {
    const call = this.#enter(inputs);
    try {
      const state = this.#program.finish();
      const message = this.#problemWith(inputs, call.outputs(state));
      return message ? { message } : state.cycles;
    } catch (error) {
      if (!(error instanceof GuestFault)) throw error;
      return { message: this.#explain(error), location: error.location };
    }
  }

  #explain({ kind, message }: GuestFault): string {
    if (kind === 'cycle-limit') return `it has not returned after ${MAX_CYCLES} cycles. Does each loop end?`;
    const advice = `A function must end with ${this.#exercise.cpu === 'avr' ? 'ret' : 'bx lr'}.`;
    return `it stops before it returns. ${message}${kind === 'bad-fetch' ? ` ${advice}` : ''}`;
  }

  #problemWith(inputs: Data, outputs: Data): string | undefined {
    for (const [name, expectation] of Object.entries(this.#exercise.expected(inputs))) {
      const mismatch = describeMismatch(name, outputs[name]!, expectation);
      if (mismatch) return mismatch;
    }
    for (const { name, bounds } of this.#contract.outputs) {
      const excess = bounds && describeOutOfBounds(name, outputs[name]!, bounds);
      if (excess) return `${excess} It is congruent to the right answer, but not reduced as promised.`;
    }
    return undefined;
  }
}

const stageOf = ({ kind }: Finding): Stage =>
  kind.startsWith('secret') ? 'constant-time' : kind === 'range' || kind === 'overflow' ? 'correctness' : 'convention';

async function firstFinding(trial: Trial, cases: readonly Data[]): Promise<Grade | undefined> {
  for (const inputs of cases) {
    const { findings } = await check(trial.request(inputs));
    const inStage = (stage: Stage): Finding | undefined => findings.find((each) => stageOf(each) === stage);
    const finding = inStage('correctness') ?? inStage('constant-time') ?? inStage('convention');
    if (!finding) continue;
    const { message, file, line, position } = finding;
    const location = { file: file ?? undefined, line: line ?? undefined };
    return {
      outcome: 'wrong',
      failedStage: stageOf(finding),
      message,
      location,
      replay: trial.replay(inputs, position),
    };
  }
  return undefined;
}

async function gradeTrial(trial: Trial, { par }: CodeExercise, seed: number): Promise<Grade> {
  const cases = trial.cases(seed);
  let [cycles, slowest] = [0, cases[0]!];
  for (const [index, inputs] of cases.entries()) {
    const result = trial.run(inputs);
    if (typeof result !== 'number') {
      const opening = index === 0 ? 'With' : 'It is right on the example. But with';
      const message = `${opening} ${describeData(inputs)}, ${result.message}`;
      return { outcome: 'wrong', failedStage: 'correctness', ...result, message, replay: trial.replay(inputs) };
    }
    if (result > cycles) [cycles, slowest] = [result, inputs];
  }
  const failure = await firstFinding(trial, [cases[0]!, ...cases.slice(1 - CHECKED_CASES)]);
  if (failure) return { ...failure, cycles };
  const message = `It is right on ${cases.length} inputs, and takes ${cycles} cycles. Par is ${par}.`;
  return cycles <= par
    ? { outcome: 'solved', message, cycles }
    : { outcome: 'slow', failedStage: 'cycles', message, cycles, replay: trial.replay(slowest) };
}

export async function gradeCode(exercise: CodeExercise, text: string, seed: number): Promise<Grade> {
  // The contract is read beside an answer that cannot have changed it.
  const contract = new Contract(await loadAnswer(exercise, 'nop'), ANSWER_SYMBOL);
  try {
    return await gradeTrial(new Trial(exercise, await loadAnswer(exercise, text), contract), exercise, seed);
  } catch (error) {
    if (!(error instanceof TwiddleError)) throw error;
    return { outcome: 'wrong', failedStage: 'assembly', message: error.message, location: error.location };
  }
}
