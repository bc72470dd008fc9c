import { expect, test } from 'vitest';
import { Kernel } from '../../../library/index.ts';
import { NONCE_PLUS_ONE } from './edits.ts';

test('the signer that adds 1 to its nonce is right until an attempt is rejected', async () => {
  const { id, replacement } = NONCE_PLUS_ONE;
  const kernel = await Kernel.load(id, { cpu: 'cortex-m3', replace: [{ text: replacement }] });
  expect(kernel.run({ seed: 2 })).toMatchObject({ correct: true, outputs: { attempts: 1 } });
  expect(kernel.run({ seed: 1 }).correct).toBe(false);
});
