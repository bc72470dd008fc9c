/** Long work that pauses every few milliseconds, so that its caller can report on it or give it up. */
export type Slices<Result, Progress = void> = Generator<Progress, Result, void>;

export function atOnce<Result>(slices: Slices<Result, unknown>): Result {
  for (;;) {
    const step = slices.next();
    if (step.done) return step.value;
  }
}
