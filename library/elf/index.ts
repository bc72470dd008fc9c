export { ByteReader } from './byte-reader.ts';
export { link, type LinkOptions } from './link.ts';
export type { ObjectFile, ObjectSymbol, Relocation, Section } from './object.ts';
export { readElf, type ElfFile, type ElfSection, type ElfSegment, type ElfSymbol } from './read-elf.ts';
export { readObject } from './read-object.ts';
export { applyRelocation, type Fixup, type FixupTarget } from './relocations/index.ts';
export { COMMON_SECTION } from './resolve.ts';
export { avrFamilyOf, readTarget, type Target } from './target.ts';
export { readTraps, undefinedIn, type Trap } from './traps.ts';
