// Which bits are secret at the moment on screen. A worker of its own follows them, and ends when they are not wanted.

import { useMemo, useState } from 'react';
import type { AddressRange } from '../../library/index.ts';
import type { RunRequest } from '../runner/machines.ts';
import type { Secrets } from '../workbench/judge/secrets.ts';
import { useJudge, type Question } from '../workbench/judge/use-judge.ts';

export interface Tint extends Partial<Omit<Secrets, 'reached'>> {
  /** While it is catching up, the share of the way that it has come. */
  readonly share?: number;
  readonly error?: string;
}

/** They tell the worker whether it is following a run already, without the run being sent at every step. */
const runNumbers = new WeakMap<RunRequest, number>();
let runs = 0;

async function ask(
  judge: Parameters<Question<Secrets>>[0],
  request: RunRequest,
  position: number,
  range?: AddressRange,
): Promise<Secrets> {
  if (!runNumbers.has(request)) runNumbers.set(request, ++runs);
  const run = runNumbers.get(request)!;
  const known = await judge.secretsAt(run, position, range);
  if (known) return known;
  await judge.followSecrets(run, request);
  return (await judge.secretsAt(run, position, range))!;
}

export function useSecrets(request: RunRequest | undefined, position: number, range?: AddressRange): Tint {
  // An answer from part of the way puts the question again.
  const [partial, setPartial] = useState<Secrets>();
  const { answer, error } = useJudge(
    useMemo(() => {
      const question: Question<Secrets> = (judge) => ask(judge, request!, position, range);
      return request && Object.assign(question, { after: partial });
    }, [request, position, range, partial]),
  );
  const isPartial = answer !== undefined && !answer.bits;
  if (isPartial && answer !== partial) setPartial(answer);
  return { ...answer, share: isPartial ? Math.min(answer.reached / (position || 1), 1) : undefined, error };
}
