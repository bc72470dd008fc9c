// Stands between the C compiler and the assembler. For each NAME.raw that it is given, it writes NAME.s.

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { markAboveLabels } from './above-labels.ts';
import { writeChanged } from '../write-changed.ts';

/** The compiler leaves the `..` of an #include in a header's path, and the library finds sources by plain paths. */
const withPlainPaths = (assembly: string): string =>
  assembly.replace(/(?<=")native\/[^"]+/g, (path) => posix.normalize(path));

for (const path of process.argv.slice(2)) {
  writeChanged(path.replace(/\.raw$/, '.s'), markAboveLabels(withPlainPaths(readFileSync(path, 'utf8'))));
}
