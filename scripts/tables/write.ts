// Rewrites the generated files: npx tsx scripts/tables/write.ts

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { generatedFiles } from './index.ts';

for (const [path, text] of generatedFiles()) {
  const file = new URL(`../../${path}`, import.meta.url);
  // A new date would make the C that includes it compile again.
  if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
  console.log(path);
}
