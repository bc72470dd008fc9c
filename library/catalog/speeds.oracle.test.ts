import { test } from 'vitest';
import { CATALOG } from './entries.ts';
import { raceEntry, raceRecordings } from './speeds.testing.ts';

test.for(CATALOG)('$id on the $cpu has the same states at every speed', (entry) => raceEntry(entry));

test.for([
  { id: 'ml-dsa-65/sign/haz24', cpu: 'cortex-m4' },
  { id: 'ml-dsa-44/sign/stack-c', cpu: 'cortex-m3' },
  { id: 'ml-dsa-44/keygen/hks24-c', cpu: 'avr' },
  { id: 'lightsaber/encaps/ntt', cpu: 'avr' },
])('$id on the $cpu has the same regions and profile at every speed', (entry) => raceRecordings(entry));
