import type { Directive, Directives } from '../assembly.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATA } from './data.ts';
import { MACROS } from './macros.ts';
import { PADDING } from './padding.ts';
import { REMARKS } from './remarks.ts';
import { SECTIONS } from './sections.ts';
import { SYMBOLS } from './symbols.ts';

const COMMON = { ...SYMBOLS, ...MACROS, ...CONDITIONALS, ...SECTIONS, ...DATA, ...PADDING, ...REMARKS };

/** By name in lower case, with its dot. `own` are those of the instruction set. */
export function directiveTable(own: Directives): ReadonlyMap<string, Directive> {
  return new Map(Object.entries({ ...COMMON, ...own }));
}
