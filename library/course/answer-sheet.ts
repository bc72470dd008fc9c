// The file in which a student hands in answers, or carries them to another browser.

import * as z from 'zod/mini';
import { TwiddleError } from '../errors.ts';
import { OUTCOMES, type Outcome } from './grade.ts';

export interface SavedAnswer {
  readonly text: string;
  /** How many hints have been opened. */
  readonly hints?: number;
  /** What the student's own page made of this text. Grading never reads it. */
  readonly outcome?: Outcome;
}

export interface AnswerSheet {
  readonly name: string;
  /** By exercise. */
  readonly answers: Readonly<Record<string, SavedAnswer>>;
  /** The choice made, by lesson and prediction. */
  readonly predictions: Readonly<Record<string, string>>;
}

const FORMAT = 'twiddle-lab-answers';
const VERSION = 1;
export const MOST_SHEET_BYTES = 2_000_000;

const HEADER = z.object({ format: z.literal(FORMAT), version: z.int() });
const SHEET = z.object({
  name: z.string(),
  answers: z.record(
    z.string(),
    z.object({
      text: z.string(),
      hints: z.catch(z.optional(z.int().check(z.nonnegative())), undefined),
      outcome: z.catch(z.optional(z.enum(OUTCOMES)), undefined),
    }),
  ),
  predictions: z._default(z.record(z.string(), z.string()), {}),
});

export const writeAnswerSheet = (sheet: AnswerSheet): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...sheet }, undefined, 2)}\n`;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

/** `file` names it in errors. */
export function readAnswerSheet(text: string, file: string): AnswerSheet {
  const refuse = (problem: string): never => {
    throw new TwiddleError('file', `${file} ${problem}.`, { file });
  };
  if (text.length > MOST_SHEET_BYTES) refuse(`is over the limit of ${MOST_SHEET_BYTES} bytes for a file of answers`);
  const json = parseJson(text);
  const { version } = HEADER.safeParse(json).data ?? refuse('is not a whole file of answers exported by the course');
  if (version !== VERSION) refuse(`has version ${version} of the format, and this release reads version ${VERSION}`);
  const { data, error } = SHEET.safeParse(json);
  return data ?? refuse(`is damaged at ${error.issues[0]!.path.join('.')}`);
}
