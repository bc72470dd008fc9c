// Rewrites the generated files: npx tsx scripts/tables/write.ts

import { join } from 'node:path';
import { writeChanged } from '../write-changed.ts';
import { generatedFiles } from './index.ts';

for (const [path, text] of generatedFiles()) writeChanged(join(import.meta.dirname, '../..', path), text);
