// What the workbench's worker offers.

import type { Grade } from '../../../library/index.ts';
import type { RunRequest } from '../../runner/machines.ts';
import { judgeCall } from './call.ts';
import { checkRun } from './checks.ts';
import { KernelJudge, type KernelVerdict } from './kernel.ts';
import { judgeScheme, schemesFor } from './scheme.ts';
import { followSecrets, secretsAt } from './secrets.ts';
import { problemOf, type Problem } from './problems.ts';
import type { Work } from '../work/work.ts';

const kernelJudges = new Map<string, Promise<KernelJudge>>();

async function judgeKernel(work: Work, request: RunRequest): Promise<KernelVerdict | Problem> {
  const choice = request.machines[0]!;
  const key = JSON.stringify(choice);
  if (!kernelJudges.has(key)) kernelJudges.set(key, KernelJudge.load(choice));
  try {
    return await (await kernelJudges.get(key)!).judge(work, request);
  } catch (error) {
    return problemOf(error);
  }
}

const gradeExercise = async (id: string, text: string): Promise<Grade> =>
  (await import('../../course/grade-exercise.ts')).gradeExercise(id, text);

export const JUDGE = {
  gradeExercise,
  judgeKernel,
  judgeCall,
  checkRun,
  followSecrets,
  secretsAt,
  judgeScheme,
  schemesFor,
};

export type Judge = typeof JUDGE;
