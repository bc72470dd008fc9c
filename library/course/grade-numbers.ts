// Reads an answer in numbers, and puts it to its exercise's judge.

import { TwiddleError } from '../errors.ts';
import type { NumberExercise } from './exercise.ts';
import type { Grade, Grader } from './grade.ts';
import { inPlainCharacters } from './typography.ts';

/** An answer in numbers is kept as they were typed, with semicolons between them. */
export const NUMBER_SEPARATOR = ';';

/** No answer has a fraction, so a point or a comma before three digits can only set off thousands. */
const WHOLE_NUMBER = /^([+-]?) *(\d{1,15}|0x[\da-f]{1,12}|[1-9]\d{0,2}([,. '])\d{3}(?:\3\d{3}){0,3})$/i;

function readNumber(typed: string, field: string): number {
  const [, sign, digits] = WHOLE_NUMBER.exec(inPlainCharacters(typed).trim()) ?? [];
  if (digits) return Number(digits.replace(/[,. ']/g, '')) * (sign === '-' ? -1 : 1) || 0;
  const advice = typed.trim() && ' Write it out in digits, as in −12 or 65,536.';
  throw new TwiddleError('input', `Give a whole number for “${field}”.${advice}`);
}

async function judge(exercise: NumberExercise, typed: readonly string[]): Promise<string | undefined> {
  try {
    return await exercise.judge(exercise.fields.map((field, index) => readNumber(typed[index] ?? '', field)));
  } catch (error) {
    if (error instanceof TwiddleError) return error.message;
    throw error;
  }
}

export const numberGrader =
  (exercise: NumberExercise): Grader =>
  async (text): Promise<Grade> => {
    const message = await judge(exercise, text.split(NUMBER_SEPARATOR));
    return message
      ? { outcome: 'wrong', failedStage: 'correctness', message }
      : { outcome: 'solved', message: 'That is right.' };
  };
