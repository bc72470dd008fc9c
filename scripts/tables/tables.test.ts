import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from './index.ts';

describe('the committed file is what `npx tsx scripts/tables/write.ts` writes', () => {
  for (const [path, text] of generatedFiles()) {
    test(path, () => {
      expect(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')).toBe(text);
    });
  }
});
