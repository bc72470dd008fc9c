// Puts library/catalog/builds.ts in the forms that wasm/c.mk reads: a makefile, and each object's arguments for gcc.

import { writeFileSync } from 'node:fs';
import { BUILDS, TARGETS } from '../../library/catalog/builds.ts';
import { writeChanged } from '../write-changed.ts';

for (const { name, source, target, flags } of BUILDS) {
  writeChanged(`build/c/${name}.args`, [...TARGETS[target].flags, ...flags, source].join(' '));
}

const variables = Object.entries(TARGETS).flatMap(([name, { tools, flags }]) => [
  `C_TARGETS += ${name}`,
  `${name}_TOOLS := ${tools}`,
  `${name}_FLAGS := ${flags.join(' ')}`,
]);
writeFileSync('build/c/plan.mk', [...variables, ...BUILDS.map(({ name }) => `C_NAMES += ${name}`), ''].join('\n'));
