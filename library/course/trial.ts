// Runs an answer in assembly: on many inputs for its results and cycles, and then on a few under the checkers.

import type { Contract } from '../catalog/contract.ts';
import { describeMismatch, describeOutOfBounds } from '../catalog/expectation.ts';
import type { Data } from '../catalog/index.ts';
import { check, type Finding } from '../checks/index.ts';
import { subjectOf } from '../checks/subject.ts';
import type { ErrorLocation } from '../errors.ts';
import { GuestFault, type CallRequest, type MachineState, type Program } from '../machine/index.ts';
import { returnOf } from './advice.ts';
import type { Case } from './cases.ts';
import type { CodeExercise } from './exercise.ts';
import type { Grade, Stage } from './grade.ts';
import { describeData } from './wording.ts';

/** Beside the example. A secret's first branch shows on any input, so the checkers need few. */
const CHECKED_RANDOM_CASES = 2;
const MAX_CYCLES = 20_000;
/** r0 to r12. */
const ARM_WORKING_REGISTERS = 13;
const SAVE_OR_AVOID = 'Use a register that a function may overwrite, or save this one with `push` and `pop`.';

type Failure = Pick<Grade, 'message' | 'location'>;

const stageOf = ({ kind }: Finding): Stage =>
  kind.startsWith('secret') ? 'constant-time' : kind === 'range' || kind === 'overflow' ? 'correctness' : 'convention';

/** A broken range is blamed on its annotation, which has no address. */
const locationOf = ({ kind, file, line, address }: Finding): ErrorLocation => ({
  file: file ?? undefined,
  line: line ?? undefined,
  address: kind === 'range' ? undefined : address,
});

export class Trial {
  readonly #exercise: CodeExercise;
  readonly #contract: Contract;
  readonly #program: Program;

  constructor(exercise: CodeExercise, contract: Contract, program: Program) {
    this.#exercise = exercise;
    this.#contract = contract;
    this.#program = program;
  }

  async grade(cases: readonly Case[]): Promise<Grade> {
    const example = cases[0]!;
    let [cycles, slowest] = [0, example];
    for (const each of cases) {
      const result = this.#run(each);
      if (typeof result !== 'number') return this.#wrongOn(each, each === example, result);
      if (result > cycles) [cycles, slowest] = [result, each];
    }
    for (const each of [example, ...cases.slice(-CHECKED_RANDOM_CASES)]) {
      const failure = await this.#check(each);
      if (failure) return { ...failure, cycles };
    }
    const { par } = this.#exercise;
    const message = `It is right on ${cases.length} inputs, and takes ${cycles} cycles. Par is ${par}.`;
    return cycles <= par
      ? { outcome: 'solved', message, cycles }
      : { outcome: 'slow', failedStage: 'cycles', message, cycles, replay: this.#replay(slowest) };
  }

  #enter({ passed }: Case): ReturnType<Contract['enter']> {
    return this.#contract.enter(this.#program, passed, { maxCycles: MAX_CYCLES });
  }

  #request(tried: Case): CallRequest {
    return this.#contract.requestFor(this.#program, this.#enter(tried));
  }

  #replay(tried: Case, position = 0): Grade['replay'] {
    const subject = subjectOf(this.#request(tried));
    return { position, ...(subject.example(subject.inputs) as { args: readonly string[] }) };
  }

  /** The cycles of a right result, or what is wrong. */
  #run(tried: Case): number | Failure {
    const call = this.#enter(tried);
    try {
      const state = this.#program.finish();
      const message = this.#problemWith(tried, call.outputs(state), state);
      return message ? { message } : state.cycles;
    } catch (error) {
      if (!(error instanceof GuestFault)) throw error;
      return { message: this.#explain(error), location: error.location };
    }
  }

  #explain({ kind, message }: GuestFault): string {
    if (kind === 'cycle-limit') return `it has not returned after ${MAX_CYCLES} cycles. Does each loop end?`;
    const advice = kind === 'bad-fetch' ? ` A function must end with \`${returnOf(this.#exercise)}\`.` : '';
    return `it stops before it returns. ${message}${advice}`;
  }

  #problemWith(tried: Case, outputs: Data, state: MachineState): string | undefined {
    for (const [name, expectation] of Object.entries(tried.expected)) {
      const mismatch = describeMismatch(name, outputs[name]!, expectation);
      if (mismatch) return mismatch + this.#misplacedResult(tried, state);
    }
    for (const { name, bounds } of this.#contract.outputs) {
      const excess = bounds && describeOutOfBounds(name, outputs[name]!, bounds);
      if (excess) return `${excess} It is congruent to the right answer, but not reduced as promised.`;
    }
    return undefined;
  }

  /** Only on the example, whose result is unlikely to be in a register by chance. */
  #misplacedResult({ inputs, expected }: Case, { registers }: MachineState): string {
    const { name, type } = this.#contract.outputs[0]!;
    if (inputs !== this.#exercise.example || this.#exercise.cpu === 'avr' || type.length) return '';
    const isResult = (word: number): boolean =>
      word > 1 && !describeMismatch(name, type.signed ? word | 0 : word, expected[name]!);
    const register = registers.slice(0, ARM_WORKING_REGISTERS).findIndex(isResult);
    return register < 0 ? '' : ` The right value is in \`r${register}\`, but the caller looks in \`r0\`.`;
  }

  /** A wrong result often comes from reading what was never written, which the checkers can point to. */
  async #wrongOn(tried: Case, isExample: boolean, failure: Failure): Promise<Grade> {
    const findings = failure.location ? [] : (await check(this.#request(tried))).findings;
    const cause = findings.find(({ kind }) => kind === 'uninitialised' || kind === 'out-of-bounds');
    const opening = isExample ? 'With' : 'It is right on the example. But with';
    return {
      outcome: 'wrong',
      failedStage: 'correctness',
      message: `${opening} ${describeData(tried.inputs)}, ${failure.message}${cause ? `\n${cause.message}` : ''}`,
      location: cause ? locationOf(cause) : failure.location,
      replay: this.#replay(tried),
    };
  }

  async #check(tried: Case): Promise<Grade | undefined> {
    const { findings } = await check(this.#request(tried));
    const inStage = (stage: Stage): Finding | undefined => findings.find((each) => stageOf(each) === stage);
    const finding = inStage('correctness') ?? inStage('constant-time') ?? inStage('convention');
    if (!finding) return undefined;
    const { message, position } = finding;
    return {
      outcome: 'wrong',
      failedStage: stageOf(finding),
      message: message.includes('must preserve') ? `${message} ${SAVE_OR_AVOID}` : message,
      location: locationOf(finding),
      replay: this.#replay(tried, position),
    };
  }
}
