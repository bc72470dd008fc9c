// The judge's worker loads this on demand, so that the workbench does without the exercises.

import { EXERCISES, gradeAnswer, type Grade } from '../../library/index.ts';

export const gradeExercise = (id: string, text: string): Promise<Grade> => gradeAnswer(EXERCISES.get(id)!, text);
