import { describe, expect, test } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { assembleWithGnu, bytesOf, inspectWithGnu, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { boardNamed, loadedImage } from './fixtures.ts';
import { link, readElf, readObject } from './index.ts';

const ARM = boardNamed('stm32f207');
const AVR = boardNamed('atmega1284p');

const MAIN_C = `
  #ifdef __AVR__
  #define FLASH __flash
  #else
  #define FLASH
  #endif
  extern int shared, twice(int), optional(int) __attribute__((weak));
  extern const char *const names[];
  static const FLASH char steps[5] = {1, 2, 3, 5, 8};
  static long long totals[3] __attribute__((aligned(16)));
  char letter = 'x';
  int (*volatile hook)(int) = twice;
  __attribute__((weak)) int bias(void) { return 1; }
  int unused(int x) { return twice(x) + letter; }
  int start(int x) {
    totals[x] = hook(x) + names[x][1] + steps[x] + bias();
    if (optional) shared = optional((int)totals[shared]);
    hook = unused == hook ? start : twice;
    return twice(shared);
  }`;
const HELPERS_C = `
  int shared;
  short scale = 3;
  const char *const names[] = {"zeta", "q", "zeta"};
  int bias(void) { return scale; }
  int twice(int x) { return 2 * x + shared; }
  int spare(void) { static int calls = 7; return calls++; }`;

function compile(board: Board, text: string, flags: string[]): Uint8Array {
  return bytesOf(assembleWithGnu(board, { text, extension: 'c' }, { flags: ['-fno-merge-constants', ...flags] }));
}

function assemble(board: Board, text: string): Uint8Array {
  return bytesOf(
    assembleWithGnu(board, { text: `${board.cpu === 'avr' ? '' : '.syntax unified; .thumb'}\n${text}\n` }),
  );
}

function linkOurs(board: Board, files: Uint8Array[], roots?: string[]): Uint8Array {
  const objects = files.map((file, index) => readObject(file, `${index}.o`));
  return link(objects, { board, roots });
}

function expectSameImage(board: Board, files: Uint8Array[], roots?: string[]): void {
  expect(loadedImage(linkOurs(board, files, roots))).toEqual(loadedImage(bytesOf(linkWithGnu(board, files, roots))));
}

describe.each([ARM, AVR])('C for the $title', (board) => {
  const compileBoth = (flags: string) => [MAIN_C, HELPERS_C].map((text) => compile(board, text, flags.split(' ')));
  const symbolsOf = (file: Uint8Array) =>
    inspectWithGnu(board.cpu, 'nm', ['--print-size', '--defined-only'], file)
      .output.split('\n')
      .filter((line) => !line.includes(' __'));

  test.each(['-O0', '-Os -fcommon', '-O2 -g', '-O3 -gdwarf-2'])('links to the same bytes with %s', (flags) => {
    expectSameImage(board, compileBoth(flags));
  });

  test('loses the same sections and symbols', () => {
    const files = compileBoth('-O2 -ffunction-sections -fdata-sections');
    expectSameImage(board, files, ['start']);
    const symbols = symbolsOf(linkOurs(board, files, ['start']));
    expect(symbols).toEqual(symbolsOf(bytesOf(linkWithGnu(board, files, ['start']))));
    expect(symbols.join()).toContain('twice');
    expect(symbols.join()).not.toContain('spare');
  });

  test('keeps the same line table', () => {
    const files = compileBoth('-O2 -gdwarf-2');
    const lines = (file: Uint8Array) => readElf(file, 'a.elf').sections.find(({ name }) => name === '.debug_line')!;
    expect(lines(linkOurs(board, files))).toEqual(lines(bytesOf(linkWithGnu(board, files))));
  });

  test('gives a file that readelf and objdump accept', () => {
    const executable = linkOurs(board, compileBoth('-O2 -gdwarf-2'));
    const summary = inspectWithGnu(board.cpu, 'readelf', ['--all', '--debug-dump'], executable);
    const listing = inspectWithGnu(board.cpu, 'objdump', ['--disassemble'], executable);
    expect(summary.messages + listing.messages).toBe('');
    expect(summary.output).toMatch(board === AVR ? /Flags: .*avr:51/ : /Flags: .*Version5 EABI/);
    expect(listing.output).toMatch(board === AVR ? /\tcall\t.*<bias>/ : /\tbl\t.*<bias>/);
  });
});

test('Thumb functions, untyped labels and missing weak symbols are treated as GNU ld treats them', () => {
  const uses = ['typed', 'untyped', 'missing'].map(
    (name) => `bl ${name}; b.w ${name}; movw r0, #:lower16:${name}; .word ${name}, ${name} + 1, ${name} + 2`,
  );
  const relative = '.word typed - ., untyped - .; beq.w typed; b.n untyped';
  expectSameImage(ARM, [
    assemble(ARM, `.weak missing; ${uses.join('\n')}; ${relative}`),
    assemble(ARM, '.global typed, untyped; nop; untyped: bx lr; .thumb_func; typed: bx lr'),
  ]);
});

test('AVR start-up code finds the same bounds, and code after an odd table is aligned', () => {
  const bounds = '.word __data_start, __data_end, __data_load_start, __bss_start, __bss_end';
  const sections = '.section .progmem.table\n.byte 1, 2, 3\n.section .rodata\n.byte 4\n.data\n.byte 5\n.lcomm space, 3';
  expectSameImage(AVR, [assemble(AVR, `${bounds}\n${sections}`)]);
});

describe('readObject', () => {
  test('skips groups and attributes', () => {
    const file = assemble(ARM, '.section .text.inline, "axG", %progbits, inline, comdat; .weak inline; inline: bx lr');
    const names = readObject(file, 'group.o').sections.map(({ name }) => name);
    expect(names).toEqual(['.text', '.data', '.bss', '.text.inline']);
  });

  test('lets files share a common symbol, at its largest size', () => {
    expectSameImage(
      ARM,
      [4, 24, 8].map((size) => assemble(ARM, `.comm buffer, ${size}, 4; .word buffer`)),
    );
  });

  test('names a relocation that it does not support', () => {
    expect(() => readObject(assemble(ARM, '.word table(GOT)'), 'pic.o')).toThrow(/pic\.o .* R_ARM_GOT_BREL/);
  });

  test.each([ARM, AVR])('says that an LTO object for the $title has no code', (board) => {
    expect(() => readObject(compile(board, HELPERS_C, ['-flto']), 'lto.o')).toThrow('without -flto');
  });
});
