import type { Assembly, Directive } from '../assembly.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { suggestion } from '../text/suggest.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATA } from './data.ts';
import { MACROS } from './macros.ts';
import { PADDING } from './padding.ts';
import { REMARKS } from './remarks.ts';
import { SECTIONS } from './sections.ts';
import { SYMBOLS } from './symbols.ts';

const DIRECTIVES = { ...SYMBOLS, ...MACROS, ...CONDITIONALS, ...SECTIONS, ...DATA, ...PADDING, ...REMARKS };

/** `name` is in lower case, with its dot. */
export function findDirective(name: string, assembly: Assembly): Directive | undefined {
  return assembly.instructions.directives[name] ?? DIRECTIVES[name];
}

export function refuseDirective(name: string, assembly: Assembly, spot: Spot): never {
  const known = Object.keys({ ...DIRECTIVES, ...assembly.instructions.directives });
  fail(spot, `${quote(name)} is not a supported directive${suggestion(name.toLowerCase(), known)}`);
}
