import { run } from 'twiddle-lab';
import 'twiddle-lab/vitest';
import { expect, test } from 'vitest';

test('ML-DSA signs with this permutation', async () => {
  const result = await run('ml-dsa-44/sign', { cpu: 'cortex-m3', replace: ['keccak/permute.S'] });

  expect(result.problem).toBeUndefined();
  expect(result).toPassChecks();
  expect(result.replacements?.[0]).toMatchObject({ symbol: 'keccak_permute', verdict: 'right' });
});

test('one permutation takes what it took before', async () => {
  expect(await run('keccak/permute', { cpu: 'cortex-m3', replace: ['keccak/permute.S'] })).toMatchCycleSnapshot();
});
