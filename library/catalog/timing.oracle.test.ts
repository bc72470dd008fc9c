import { test } from 'vitest';
import { expectReferenceTiming, timedEntries } from '../../scripts/oracles/timed-entries.ts';

test.concurrent.for(timedEntries('sample'))(
  '$id takes the cycles of cm_timing.py on the $board',
  expectReferenceTiming,
);
