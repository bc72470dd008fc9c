export { link, type LinkOptions } from './link.ts';
export type { ObjectFile, ObjectSymbol, Relocation, Section } from './object.ts';
export { readElf, type ElfFile, type ElfSection, type ElfSegment, type ElfSymbol } from './read-elf.ts';
export { readObject } from './read-object.ts';
export { applyRelocation, type Fixup, type FixupTarget } from './relocations/index.ts';
export { COMMON_SECTION } from './resolve.ts';
