// A student's name, answers and predictions. Each is a record of its own, so that two tabs never undo each other.

import { useSyncExternalStore } from 'react';
import type { Outline } from 'virtual:lessons';
import * as z from 'zod/mini';
import { OUTCOMES, type AnswerSheet, type SavedAnswer } from '../../library/index.ts';
import { LocalStore, type Stored } from '../storage/local-store.ts';

export type Records = ReadonlyMap<string, SavedAnswer>;

const RECORD = z.object({
  version: z.literal(1),
  text: z.string(),
  hints: z.optional(z.number()),
  outcome: z.optional(z.enum(OUTCOMES)),
});

const store = new LocalStore<SavedAnswer & { readonly version: 1 }>('course', RECORD);

export const NAME_KEY = 'name';
export const answerKey = (exercise: string): string => `answer/${exercise}`;
export const predictionKey = (id: string): string => `prediction/${id}`;

export const progressLoaded = store.loaded;

export const useProgress = (): Stored<SavedAnswer> => useSyncExternalStore(store.subscribe, store.getSnapshot);

export function save(key: string, change: (saved: SavedAnswer | undefined) => SavedAnswer): void {
  void store.update(key, (saved) => ({ ...change(saved), version: 1 }));
}

/** A lesson is finished when `done` reaches `all`: every prediction made, and every exercise solved. */
export function progressIn({ id, exercises, predictions }: Outline, records: Records): { done: number; all: number } {
  const solved = exercises.filter((exercise) => records.get(answerKey(exercise))?.outcome === 'solved');
  const made = predictions.filter((prediction) => records.has(predictionKey(`${id}/${prediction}`)));
  return { done: solved.length + made.length, all: exercises.length + predictions.length };
}

export function toSheet(records: Records, name: string): AnswerSheet {
  const under = (prefix: string): [string, SavedAnswer][] =>
    [...records].flatMap(([key, { text, hints, outcome }]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), { text, hints, outcome }]] : [],
    );
  return {
    name,
    answers: Object.fromEntries(under(answerKey(''))),
    predictions: Object.fromEntries(under(predictionKey('')).map(([id, { text }]) => [id, text])),
  };
}

export function fromSheet({ name, answers, predictions }: AnswerSheet): Records {
  return new Map<string, SavedAnswer>([
    [NAME_KEY, { text: name }],
    ...Object.entries(answers).map(([id, answer]) => [answerKey(id), answer] as const),
    ...Object.entries(predictions).map(([id, text]) => [predictionKey(id), { text }] as const),
  ]);
}
