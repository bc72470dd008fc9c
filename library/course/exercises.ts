// Every file of exercises/ is one exercise, and its name is the exercise's id.

import type { Exercise } from './exercise.ts';

export const byId = <Value>(files: Record<string, Value>): ReadonlyMap<string, Value> =>
  new Map(Object.entries(files).map(([path, value]) => [path.slice('./exercises/'.length, -'.ts'.length), value]));

export const EXERCISES = byId(import.meta.glob<Exercise>('./exercises/*.ts', { eager: true, import: 'default' }));
