import { test } from 'vitest';
import { CATALOG } from './entries.ts';
import { SCHEME_SAMPLES } from './samples.testing.ts';
import { raceEntry, raceRecordings } from './speeds.testing.ts';

test.for(CATALOG)('$id on the $cpu has the same states at every speed', (entry) => raceEntry(entry));

test.for(SCHEME_SAMPLES)('$id on the $cpu has the same regions and profile at every speed', (entry) =>
  raceRecordings(entry),
);
