import type { Section } from '../../elf/index.ts';
import type { Directive, Directives } from '../assembly.ts';
import { kindByName } from '../sections/table.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail } from '../text/line.ts';
import { readString } from '../text/strings.ts';

const MOST_SECTIONS = 30_000;
const BARE_NAME = /[^\s,]+/y;
const SECTION_TYPE = /[%@]\s*\w+|"\w+"/y;

const enterSection: Directive = (cursor, { sections }, spot) => {
  const name = cursor.next === '"' ? readString(cursor) : cursor.takeMatch(BARE_NAME);
  if (!name) return cursor.expected('the name of a section');
  sections.enter(sections.named(name, cursor.take(',') ? readKind(cursor, name) : kindByName(name)));
  if (sections.all.length > MOST_SECTIONS) fail(spot, `a file may have at most ${MOST_SECTIONS} sections`);
};

/** `"FLAGS", %TYPE`, and then what only matters to a linker that merges sections. */
function readKind(cursor: Cursor, name: string): Section['kind'] {
  const spot = cursor.spot();
  const flags = readString(cursor);
  if (!/^[awxMSGR]*$/.test(flags)) fail(spot, 'the flags of a section may be a, w, x, M, S, G and R');
  const type = cursor.take(',') ? (cursor.takeMatch(SECTION_TYPE) ?? cursor.expected('`%progbits` or `%nobits`')) : '';
  if (cursor.take(',')) cursor.takeRest();

  // Flags add to what the name implies.
  const usual = kindByName(name);
  if (usual === 'info' && !flags.includes('a')) return 'info';
  if (type ? type.includes('nobits') : usual === 'zeroed') return 'zeroed';
  if (flags.includes('x') || usual === 'code') return 'code';
  return flags.includes('w') || usual === 'data' || usual === 'zeroed' ? 'data' : 'constants';
}

function standardSection(name: string): Directive {
  return (cursor, assembly) => {
    const spot = cursor.spot();
    if (!cursor.atEnd && assembly.readConstant(cursor) !== 0n) fail(spot, 'subsections are not supported');
    assembly.sections.enter(assembly.sections.named(name));
  };
}

export const SECTIONS: Directives = {
  '.text': standardSection('.text'),
  '.data': standardSection('.data'),
  '.bss': standardSection('.bss'),
  '.section': enterSection,
  '.pushsection': (cursor, assembly, spot) => {
    assembly.sections.push();
    enterSection(cursor, assembly, spot);
  },
  '.popsection': (_, { sections }, spot) => {
    if (!sections.pop()) fail(spot, 'this `.popsection` has no `.pushsection`');
  },
  '.previous': (_, { sections }) => sections.enterPrevious(),
};
