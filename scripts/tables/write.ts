// Rewrites the generated files: npx tsx scripts/tables/write.ts

import { mkdirSync, writeFileSync } from 'node:fs';
import { generatedFiles } from './index.ts';

for (const [path, text] of generatedFiles()) {
  const file = new URL(`../../${path}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
  console.log(path);
}
