import { TwiddleError, type ErrorLocation } from '../../../library/index.ts';
import { inPageWords } from '../../wording.ts';

/** An error, as plain data that can leave a worker. */
export interface Problem extends ErrorLocation {
  readonly message: string;
  /** The name of a file that would mend it. */
  readonly missing?: string;
}

/** An exception that is not about the work is a bug of ours, and is thrown on. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof TwiddleError)) throw error;
  const missing = /^cannot find `(.+?)`/.exec(error.message)?.[1];
  return { ...error.location, message: inPageWords(error.message), missing };
}
