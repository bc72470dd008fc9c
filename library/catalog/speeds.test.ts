import { test } from 'vitest';
import { findEntry } from './entries.ts';
import { raceEntry, raceRecordings } from './speeds.testing.ts';

test.each([
  ['dilithium/ntt/montgomery-vt', 'cortex-m3'],
  ['dilithium/ntt/barrett-ct', 'avr'],
])('%s on the %s has the same states at every speed', (id, cpu) => raceEntry(findEntry(id, cpu)));

test('a scheme has the same regions and profile at every speed', () =>
  raceRecordings({ id: 'ml-dsa-44/sign/hks24', cpu: 'cortex-m3' }));
