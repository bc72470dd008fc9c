// `twiddle-lab/vitest`. Importing it adds the matchers to `expect`; docs/testing.md is their manual.
// Each file here gives a family of matchers and the interface that types them.

import { expect } from 'vitest';
import { budgetMatchers, type BudgetMatchers } from './budgets.ts';
import { checkMatchers, type CheckMatchers } from './checks.ts';
import { numberMatchers, type NumberMatchers } from './numbers.ts';

export interface TwiddleMatchers extends NumberMatchers, BudgetMatchers, CheckMatchers {}

declare module 'vitest' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It is merged with Vitest's own.
  interface Matchers extends TwiddleMatchers {}
}

expect.extend({ ...numberMatchers, ...budgetMatchers, ...checkMatchers });
