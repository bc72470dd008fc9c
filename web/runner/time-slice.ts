import type { Slices } from '../../library/index.ts';

/** Advances long work for about this long, so that the worker can answer other things in between. */
export function advanceFor<Result, Progress>(
  milliseconds: number,
  work: Slices<Result, Progress>,
): IteratorResult<Progress, Result> {
  const deadline = performance.now() + milliseconds;
  let step = work.next();
  while (!step.done && performance.now() < deadline) step = work.next();
  return step;
}
