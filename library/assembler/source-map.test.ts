import { expect, test } from 'vitest';
import { link, readElf, type ElfFile } from '../elf/index.ts';
import { ATMEGA, M3, objectOf, programOf } from './fixtures.ts';
import { readSourceMap } from './index.ts';

const FLASH = M3.flash.address;

const linesAt = (elf: ElfFile, address: number) =>
  readSourceMap(elf)
    .stackAt(address)
    .map(({ file, line }) => `${file}:${line}`);

test('an instruction maps to its whole macro stack, to which repetitions and includes add nothing', () => {
  const map = readSourceMap(
    programOf({
      'main.S': '.include "macros.inc"\n.rept 2\nouter\n.endr',
      'macros.inc': '.macro inner\nnop\n.endm\n.macro outer\n.irp r, r8\ninner\nmul \\r, r1, r2\n.endr\n.endm\nnop',
    }),
  );
  const call = { file: 'main.S', line: 3 };
  const nop = [call, { file: 'macros.inc', line: 6, macro: 'outer' }, { file: 'macros.inc', line: 2, macro: 'inner' }];
  const mul = [call, { file: 'macros.inc', line: 7, macro: 'outer' }];
  const stacks = [-2, 0, 2, 4, 6, 8, 10, 12, 14].map((offset) => map.stackAt(FLASH + offset));
  expect(stacks).toEqual([[], [{ file: 'macros.inc', line: 10 }], nop, mul, mul, nop, mul, mul, []]);
});

test('it follows the layout, and gives padding and literals the lines that asked for them', () => {
  const elf = programOf('beq 1f\n.space 300\n1: ldr r0, =0x12345678\n.balign 8\nnop');
  const lines = [2, 4, 304, 306, 312, 316].map((offset) => linesAt(elf, FLASH + offset));
  expect(lines).toEqual([1, 2, 3, 4, 5, 3].map((line) => [`main.S:${line}`]));
});

test.each([M3, ATMEGA])('it survives linking several objects and dropping sections, on the $title', (board) => {
  const first = objectOf({ 'a.S': '.section .text.unused\nnop\nnop\n.section .text.a\n.global a\na: nop' }, board);
  const second = objectOf({ 'b.S': '.global b\n\nb: nop' }, board);
  const elf = readElf(link([first, second], { board, roots: ['a', 'b'] }), 'program');
  const lines = [0, 2, 4].map((offset) => linesAt(elf, board.flash.address + offset));
  expect(lines).toEqual([['a.S:6'], ['b.S:3'], []]);
  expect(linesAt(elf, 0xffffffff)).toEqual([]);
});

test('another version of the format is refused', () => {
  const elf = programOf('nop');
  elf.sections.find(({ name }) => name === '.twiddle.lines')!.bytes[0] = 2;
  expect(() => readSourceMap(elf)).toThrow('cannot read the section .twiddle.lines: its format is version 2');
});
