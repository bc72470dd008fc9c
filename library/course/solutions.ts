// Only this file imports the solutions, so a build that does not use it does not hold them.

import { sourceText } from './exercise.ts';
import { byId } from './exercises.ts';

const SOLUTIONS = byId(import.meta.glob<string>('./exercises/*/*.ts', { eager: true, import: 'solution' }));

export const solutionOf = (id: string): string => sourceText(SOLUTIONS.get(id)!);
