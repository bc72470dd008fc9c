// Grades one answer. The first stage that fails ends the grading.

import type { ErrorLocation } from '../errors.ts';
import type { Exercise } from './exercise.ts';
import { codeGrader } from './grade-code.ts';
import { numberGrader } from './grade-numbers.ts';

export const STAGES = ['assembly', 'correctness', 'constant-time', 'convention', 'cycles'] as const;
export type Stage = (typeof STAGES)[number];

/** A `slow` answer fails only the last stage. */
export const OUTCOMES = ['wrong', 'slow', 'solved'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Grade {
  readonly outcome: Outcome;
  readonly failedStage?: Stage;
  /** Backticks mark code. */
  readonly message: string;
  readonly location?: ErrorLocation;
  /** On the slowest input. */
  readonly cycles?: number;
  /** The call that shows the failure, in the words that `call` takes, and how many instructions into it. */
  readonly replay?: { readonly args: readonly string[]; readonly position: number };
}

export type Grader = (text: string) => Promise<Grade>;

const MOST_CHARACTERS = 20_000;

/** For many answers to one exercise, which share what work they can. `seed` chooses the random inputs. */
export function graderFor(exercise: Exercise, seed = 1): Grader {
  const grade = exercise.kind === 'code' ? codeGrader(exercise, seed) : numberGrader(exercise);
  return async (text) => {
    if (text.length <= MOST_CHARACTERS) return grade(text);
    const message = `An answer may have at most ${MOST_CHARACTERS} characters, not ${text.length}.`;
    return { outcome: 'wrong', failedStage: 'assembly', message };
  };
}

export const gradeAnswer = (exercise: Exercise, text: string, seed?: number): Promise<Grade> =>
  graderFor(exercise, seed)(text);
