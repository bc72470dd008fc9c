import { expect, test } from 'vitest';
import { boardNamed } from '../elf/fixtures.ts';
import { ATMEGA, codeOf, M3 } from './fixtures.ts';
import { disassemble } from './index.ts';

const textsOf = (code: Uint8Array, board = M3) => disassemble(code, { board, address: 0x100 }).map(({ text }) => text);

test.each([
  {
    board: M3,
    lines: [
      'push.w {r0, r1, r4-r11, lr}',
      'adds r0, r1, r2',
      'itet lt',
      'addlt r0, r1, r2',
      'addsge.w r0, r1, r2, asr #32',
      'movlt r0, #1',
      'movs r0, #1',
      'bne .-18 @ 0x100',
      'ldrd r0, r1, [sp], #-8',
      'and.w r0, r1, #0xff00ff00',
      'bfi r0, r1, #4, #12',
    ],
  },
  { board: ATMEGA, lines: ['ldd r0, Y+3', 'lds r16, 0x0200', 'lsl r3', 'brne .-10 ; 0x100', 'call 0x1234', 'ret'] },
])('code for the $board.title reads as it was written', ({ board, lines }) => {
  expect(textsOf(codeOf(lines.join('\n'), board), board)).toEqual(lines);
});

test('each instruction has its address, size and row', () => {
  const instructions = disassemble(codeOf('nop; mls r0, r1, r2, r3; .inst.w 0xffffffff'), { board: M3, address: 8 });
  expect(instructions.map(({ address, bytes, encoding }) => [address, bytes, encoding?.op])).toEqual([
    [8, 2, 'nop'],
    [10, 4, 'mls'],
    [14, 4, undefined],
  ]);
});

test('what is no instruction of the chip comes out as data', () => {
  expect(textsOf(codeOf('.inst.w 0xffffffff; .short 0xf000'))).toEqual(['.inst.w 0xffffffff', '.short 0xf000']);
  expect(textsOf(codeOf('eicall', ATMEGA), boardNamed('atmega328p'))).toEqual(['.word 0x9519']);
});
