// What an exercise is. docs/course.md is the guide to writing one.

import type { Cpu } from '../../emulator/boards.ts';
import type { Expectation } from '../catalog/expectation.ts';
import type { Data } from '../catalog/index.ts';

interface Question {
  readonly title: string;
  /** In this and in the hints, backticks mark code. */
  readonly task: string;
  /** From the gentlest. */
  readonly hints: readonly string[];
}

/** The answer is the body of a function. */
export interface CodeExercise<Inputs = Data> extends Question {
  readonly kind: 'code';
  readonly cpu: Cpu;
  /** Symbols for the contract and the answer. */
  readonly constants?: Readonly<Record<string, number>>;
  /** The `in` and `out` annotations, without their comment marks. */
  readonly contract: readonly string[];
  /** The one case that is shown. Its fields name the inputs that the grader varies. */
  readonly example: Inputs;
  /** Cases that neither chance nor the ends of the ranges would find. */
  readonly corners?: readonly Inputs[];
  /** The contract's other inputs, which follow from those. */
  prepare?(inputs: Inputs): Data;
  expected(inputs: Inputs): Readonly<Record<string, Expectation>>;
  readonly starter: string;
  /** The solution's cycles on its slowest input. */
  readonly par: number;
}

/** The answer is a few whole numbers. */
export interface NumberExercise extends Question {
  readonly kind: 'numbers';
  /** What each number is. */
  readonly fields: readonly string[];
  /** What is wrong with them, if anything. */
  judge(numbers: readonly number[]): string | undefined | Promise<string | undefined>;
}

export type Exercise = CodeExercise | NumberExercise;

/** A plausible wrong answer: the solution with one piece replaced, and a part of what the grader must say to it. */
export type Mistake = readonly [piece: string, replacement: string, message: string];

/** Forgets the inputs' types, which the contract enforces. */
export function codeExercise<Inputs extends object>(description: Omit<CodeExercise<Inputs>, 'kind'>): Exercise {
  return { kind: 'code', ...description } as unknown as CodeExercise;
}

export function numberExercise(description: Omit<NumberExercise, 'kind'>): Exercise {
  return { kind: 'numbers', ...description };
}

/** Sources are written with their first line under the opening backtick. */
export const sourceText = (text: string): string => text.replace(/^\n/, '');

export const starterOf = (exercise: Exercise): string => (exercise.kind === 'code' ? sourceText(exercise.starter) : '');

/** Opening a hint stores the starter as the answer, and some starters are right but slow. Neither is the student's work. */
export function isAttempt(exercise: Exercise, text: string): boolean {
  if (exercise.kind === 'numbers') return /[\p{L}\p{N}]/u.test(text);
  const unspaced = (source: string): string => source.replace(/\s/g, '');
  return !['', unspaced(exercise.starter)].includes(unspaced(text));
}
