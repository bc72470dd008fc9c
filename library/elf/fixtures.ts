// What the tests of this folder share.

import { BOARDS, type Board, type BoardName } from '../../emulator/boards.ts';
import type { ObjectFile, ObjectSymbol, Section } from './object.ts';
import { readElf } from './read-elf.ts';

export function boardNamed(name: BoardName): Board {
  return BOARDS.find((board) => board.name === name)!;
}

interface SectionSketch extends Partial<Omit<Section, 'relocations'>> {
  readonly defines?: Readonly<Record<string, Partial<ObjectSymbol>>>;
  /** The section starts with the addresses of these symbols. */
  readonly words?: readonly string[];
}

/** An object whose sections are by default four bytes of code, and whose symbols are global. */
export function sketchObject(
  path: string,
  sketches: readonly SectionSketch[],
  instructionSet: ObjectFile['instructionSet'] = 'thumb',
): ObjectFile {
  const defaults = { binding: 'global', type: 'none', value: 0, size: 0 } as const;
  const symbols: ObjectSymbol[] = sketches.flatMap(({ defines = {} }, section) =>
    Object.entries(defines).map(([name, details]) => ({ ...defaults, name, section, ...details })),
  );
  const indexOf = (name: string): number => {
    const index = symbols.findIndex((symbol) => symbol.name === name);
    return index >= 0 ? index : symbols.push({ ...defaults, name, section: 'undefined' }) - 1;
  };
  const type = instructionSet === 'avr' ? 'R_AVR_32' : 'R_ARM_ABS32';
  const sections = sketches.map(({ name = '.text', kind = 'code', alignment = 1, words = [], ...sketch }) => {
    const size = sketch.size ?? sketch.bytes?.length ?? 4 * Math.max(words.length, 1);
    const bytes = kind === 'zeroed' ? new Uint8Array() : (sketch.bytes ?? new Uint8Array(size));
    const relocations = words.map((word, index) => ({ offset: 4 * index, type, symbol: indexOf(word), addend: 0 }));
    return { name, kind, alignment, size, bytes, relocations };
  });
  return { path, instructionSet, sections, symbols };
}

/** What an executable puts on the chip, in a form that compares well however its segments are divided. */
export function loadedImage(executable: Uint8Array): object[] {
  const { sections, segments } = readElf(executable, 'image.elf');
  return sections
    .filter(({ flags, size }) => flags.allocated && size > 0)
    .map(({ name, address, size, bytes }) => {
      const segment = segments.find((each) => each.address <= address && address < each.address + each.size)!;
      const loadAddress = bytes.length > 0 ? segment.loadAddress + address - segment.address : undefined;
      return { name, address, loadAddress, size, bytes: [...bytes] };
    });
}
