// What the workbench's worker offers.

import type { Grade } from '../../library/index.ts';
import type { RunRequest } from '../runner/machines.ts';
import { judgeCall } from './judge-call.ts';
import { checkRun } from './judge-checks.ts';
import { KernelJudge, type KernelVerdict } from './judge-kernel.ts';
import { judgeScheme, schemesFor } from './judge-scheme.ts';
import { followSecrets, secretsAt } from './judge-secrets.ts';
import { problemOf, type Problem } from './problems.ts';
import type { Work } from './work.ts';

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
  (await import('../course/grade-exercise.ts')).gradeExercise(id, text);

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
