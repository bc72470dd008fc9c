// Grades one answer. The first stage that fails ends the grading.

import { TwiddleError, type ErrorLocation } from '../errors.ts';
import type { Exercise, NumberExercise } from './exercise.ts';
import { gradeCode } from './grade-code.ts';

export const STAGES = ['assembly', 'correctness', 'constant-time', 'convention', 'cycles'] as const;
export type Stage = (typeof STAGES)[number];

/** A `slow` answer fails only the last stage. */
export const OUTCOMES = ['wrong', 'slow', 'solved'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Grade {
  readonly outcome: Outcome;
  readonly failedStage?: Stage;
  readonly message: string;
  readonly location?: ErrorLocation;
  /** On the slowest input. */
  readonly cycles?: number;
  /** The call that shows the failure, in the words that `call` takes, and how many instructions into it. */
  readonly replay?: { readonly args: readonly string[]; readonly position: number };
}

const MOST_CHARACTERS = 20_000;

/** An answer in numbers is kept as they were typed, with semicolons between them. */
export const NUMBER_SEPARATOR = ';';

async function problemWithNumbers(exercise: NumberExercise, text: string): Promise<string | undefined> {
  const typed = text.split(NUMBER_SEPARATOR).map((word) => word.trim().replace('−', '-'));
  const isWhole = (word = ''): boolean => /^[+-]?(\d{1,15}|\d{1,3}([, ]\d{3}){1,4})$/.test(word);
  const unread = exercise.fields.find((_, index) => !isWhole(typed[index]));
  if (unread !== undefined) return `Give a whole number for “${unread}”.`;
  try {
    return await exercise.judge(exercise.fields.map((_, index) => Number(typed[index]!.replace(/[, ]/g, ''))));
  } catch (error) {
    if (error instanceof TwiddleError) return error.message;
    throw error;
  }
}

/** `seed` chooses the random inputs. */
export async function gradeAnswer(exercise: Exercise, text: string, seed = 1): Promise<Grade> {
  if (text.length > MOST_CHARACTERS) {
    const message = `An answer may have at most ${MOST_CHARACTERS} characters, not ${text.length}.`;
    return { outcome: 'wrong', failedStage: 'assembly', message };
  }
  if (exercise.kind === 'code') return gradeCode(exercise, text, seed);
  const message = await problemWithNumbers(exercise, text);
  return message
    ? { outcome: 'wrong', failedStage: 'correctness', message }
    : { outcome: 'solved', message: 'That is right.' };
}
