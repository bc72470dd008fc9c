import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TwiddleError } from '../errors.ts';
import { boardNamed } from './fixtures.ts';
import { FILE_HEADER, SECTION_HEADER, SECTION_TYPE, type FileHeader, type SectionHeader } from './format.ts';
import { COMMON_SECTION, link, readElf, readObject } from './index.ts';

// What GNU as makes of this, without its empty sections and attributes:
//   .syntax unified; .thumb; .global main; .thumb_func; main: bl helper; .word buffer + 4
//   .comm buffer, 8, 4; .weak helper; .section .map; .word main
const OBJECT_BASE64 = `
  f0VMRgEBAQAAAAAAAAAAAAEAKAABAAAAAAAAAAAAAAAkAQAAAAAABTQAAAAAACgACAAHAP/3/v8EAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAADAAEAAQAAAAAAAAAAAAAAAAABAAQAAAAEAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAADAAMABwAAAAEAAAAAAAAAEgABAAwAAAAAAAAA
  AAAAACAAAAATAAAABAAAAAgAAAARAPL/ACR0ACRkAG1haW4AaGVscGVyAGJ1ZmZlcgAAAAAAAAAKBgAABAAAAAIHAAAAAAAAAgUAAAAuc3ltdGFi
  AC5zdHJ0YWIALnNoc3RydGFiAC5yZWwudGV4dAAucmVsLm1hcAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAfAAAA
  AQAAAAYAAAAAAAAANAAAAAgAAAAAAAAAAAAAAAIAAAAAAAAAGwAAAAkAAABAAAAAAAAAANwAAAAQAAAABQAAAAEAAAAEAAAACAAAACkAAAABAAAA
  AAAAAAAAAAA8AAAABAAAAAAAAAAAAAAAAQAAAAAAAAAlAAAACQAAAEAAAAAAAAAA7AAAAAgAAAAFAAAAAwAAAAQAAAAIAAAAAQAAAAIAAAAAAAAA
  AAAAAEAAAACAAAAABgAAAAUAAAAEAAAAEAAAAAkAAAADAAAAAAAAAAAAAADAAAAAGgAAAAAAAAAAAAAAAQAAAAAAAAARAAAAAwAAAAAAAAAAAAAA
  9AAAAC4AAAAAAAAAAAAAAAEAAAAAAAAA`;
const OBJECT = Uint8Array.from(Buffer.from(OBJECT_BASE64, 'base64'));
const board = boardNamed('stm32f207');
const EXECUTABLE = link([readObject(OBJECT, 'a.o')], { board });

function withHeader(changes: Partial<FileHeader>): Uint8Array {
  const file = EXECUTABLE.slice();
  FILE_HEADER.write(file, 0, { ...FILE_HEADER.read(file, 0), ...changes });
  return file;
}

function withSection(name: string, changes: Partial<SectionHeader>): Uint8Array {
  const file = EXECUTABLE.slice();
  const index = readElf(file, 'a.elf').sections.findIndex((section) => section.name === name);
  const offset = FILE_HEADER.read(file, 0).sectionHeadersOffset + index * SECTION_HEADER.size;
  SECTION_HEADER.write(file, offset, { ...SECTION_HEADER.read(file, offset), ...changes });
  return file;
}

describe('readObject', () => {
  test('makes addends explicit, and gives a common symbol a section', () => {
    const { sections, symbols } = readObject(OBJECT, 'a.o');
    expect(sections).toMatchObject([
      { name: '.text', kind: 'code', size: 8 },
      { name: '.map', kind: 'info', size: 4 },
      { name: COMMON_SECTION, kind: 'zeroed', size: 8, alignment: 4 },
    ]);
    expect(sections[0].relocations.map((each) => ({ ...each, symbol: symbols[each.symbol] }))).toMatchObject([
      { offset: 0, type: 'R_ARM_THM_CALL', addend: -4, symbol: { name: 'helper', section: 'undefined' } },
      { offset: 4, type: 'R_ARM_ABS32', addend: 4, symbol: { name: 'buffer', section: 2, value: 0 } },
    ]);
  });

  test('refuses an executable', () => {
    expect(() => readObject(EXECUTABLE, 'a.elf')).toThrow('a.elf is already linked');
  });
});

describe('readElf', () => {
  test('tells objects from executables', () => {
    expect(readElf(OBJECT, 'a.o')).toMatchObject({ instructionSet: 'thumb', type: 'relocatable', segments: [] });
    expect(readElf(EXECUTABLE, 'a.elf').type).toBe('executable');
  });

  test('reads a file that is part of a larger buffer', () => {
    expect(readElf(Uint8Array.of(0, ...EXECUTABLE).subarray(1), 'a.elf')).toEqual(readElf(EXECUTABLE, 'a.elf'));
  });

  test.each([
    ['is not an ELF file', new TextEncoder().encode('int main() {}')],
    ['is a 64-bit ELF file', withHeader({ wordSize: 2 })],
    ['is big-endian', withHeader({ byteOrder: 2 })],
    ['is for RISC-V', withHeader({ machine: 243 })],
    ['is neither an executable nor an object file', withHeader({ type: 3 })],
    ['the program header table ends at byte', withHeader({ programHeaderCount: 0xffff })],
    ['its table of section names is missing', withHeader({ sectionNamesIndex: 99 })],
    ['section 1 ends at byte', withSection('.text', { size: 0xffffffff })],
    ['its sections overlap', withSection('.text', { offset: 0, size: EXECUTABLE.length })],
    ['the symbol table has entries of 0 bytes', withSection('.symtab', { entrySize: 0 })],
    ['its table of symbol names is missing', withSection('.strtab', { type: SECTION_TYPE.contents })],
    ['a name runs past the end', withSection('.strtab', { size: 2 })],
  ])('says: %s', (message, file) => {
    expect(() => readElf(file, 'bad.elf')).toThrow(
      expect.objectContaining({ kind: 'elf', message: expect.stringContaining(message) }),
    );
  });

  test('refuses more symbols than it could read in good time', () => {
    const size = 16 * 200_000;
    const file = Buffer.concat([withSection('.symtab', { offset: EXECUTABLE.length, size }), new Uint8Array(size)]);
    expect(() => readElf(file, 'a.elf')).toThrow('limit of 200,000 symbols and relocations');
  });

  test('refuses a file that is cut anywhere', () => {
    for (let length = 4; length < EXECUTABLE.length; length++) {
      expect(() => readElf(EXECUTABLE.subarray(0, length), 'cut.elf')).toThrow('cut.elf is truncated');
    }
  });
});

test.each([
  ['an executable', EXECUTABLE, (file: Uint8Array) => readElf(file, 'a.elf')],
  ['an object', OBJECT, (file: Uint8Array) => readElf(link([readObject(file, 'a.o')], { board }), 'a.elf')],
  ['an object with roots', OBJECT, (file: Uint8Array) => link([readObject(file, 'a.o')], { board, roots: ['main'] })],
])('corrupting %s causes only TwiddleErrors', (_, original, use) => {
  const position = fc.noBias(fc.nat(original.length - 1));
  const corruptions = fc.array(fc.tuple(position, fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(corruptions, (changes) => {
    const file = original.slice();
    for (const [index, value] of changes) file[index] = value;
    try {
      use(file);
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
