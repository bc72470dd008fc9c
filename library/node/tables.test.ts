import { expect, test } from 'vitest';
import { tablesCommand } from './commands/tables.ts';

test('one table comes with its speed-up beside the published one, and the runs behind it', async () => {
  const { text } = await tablesCommand({ paper: 'hks24', table: '7' });
  expect(text).toMatch(/one multiplication +1\.92 +1\.92 += 23 \/ 12/);
  expect(text).toMatch(/12: the cycles in modmul and split\n +twiddle-lab run dilithium\/modmul\/barrett-approx --cpu/);
});

test('a difference that rounds to nothing has no sign', async () => {
  expect((await tablesCommand({ paper: 'hks24', table: '4' })).text).not.toMatch(/[+-]0\.0%/);
});
