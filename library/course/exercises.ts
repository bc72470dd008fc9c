// exercises/ has a folder for each lesson. Every file there is one exercise, and its name is the exercise's id.

import type { Exercise } from './exercise.ts';

export const byId = <Value>(files: Record<string, Value>): ReadonlyMap<string, Value> =>
  new Map(Object.entries(files).map(([path, value]) => [path.slice(path.lastIndexOf('/') + 1, -'.ts'.length), value]));

/** Lesson by lesson. */
export const EXERCISES = byId(import.meta.glob<Exercise>('./exercises/*/*.ts', { eager: true, import: 'default' }));
