// Stands between the C compiler and the assembler: npx tsx scripts/c/filter.ts < in.s > out.s

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { markAboveLabels } from './above-labels.ts';

/** The compiler leaves the `..` of an #include in a header's path, and the library finds sources by plain paths. */
const withPlainPaths = (assembly: string): string =>
  assembly.replace(/(?<=")native\/[^"]+/g, (path) => posix.normalize(path));

process.stdout.write(markAboveLabels(withPlainPaths(readFileSync(0, 'utf8'))));
