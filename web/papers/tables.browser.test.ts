import { test } from 'vitest';
import { expectWholePaper } from './tables.testing.ts';

test.for(['hks24', 'hks23'])('the page of %s shows every figure of the tables command', expectWholePaper);
