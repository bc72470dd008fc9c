import { expect, test } from 'vitest';
import { ATMEGA, errorOf, M3 } from './fixtures.ts';

const IAR_AVR = `/* A product.
   PUBLIC domain */
#include "iom1284p.h"
  NAME product
  PUBLIC product
  RSEG CODE
#define low_byte r16
clear MACRO a
  clr a
  ENDM
product:
  ldi r30, low(table)
  ret
  END`;
const IAR_ARM = '; A product\n  SECTION .text:CODE:NOROOT(2)\n  THUMB\nproduct:\n  bx lr\n  END';
const KEIL = '; A product\n  PRESERVE8\n  AREA |.text|, CODE, READONLY\nproduct PROC\n  BX lr\n  ENDP\n  END';
const ATMEL = '; A product\n.include "m1284Pdef.inc"\n.def temp = r16\n.cseg\n  ldi temp, low(RAMEND)';

test.each([
  [IAR_AVR, ATMEGA, "4:3: `NAME` is the syntax of IAR's assembler"],
  [IAR_ARM, M3, "2:3: `SECTION` is the syntax of IAR's assembler"],
  [KEIL, M3, "2:3: `PRESERVE8` is the syntax of Keil's assembler"],
  [ATMEL, ATMEGA, "2:11: `m1284Pdef.inc` is the syntax of Atmel's assembler"],
  ['.equ SIZE = 4', ATMEGA, "1:1: `.equ SIZE =` is the syntax of Atmel's assembler"],
  ['.text\nldi r30, HIGH(table)', ATMEGA, "2:10: `HIGH(` is the syntax of Atmel's assembler"],
])('another syntax is named, whatever the extension (%#)', (text, board, expected) => {
  for (const path of ['a.s', 'a.S', 'a.asm']) expect(errorOf({ [path]: text }, board)).toContain(`${path}:${expected}`);
});

test.each([
  '#define EXPORT .global\n  EXPORT f\nf: mul r0, pc, r1',
  '.syntax unified\n.macro PUBLIC name\n.endm\nmul r0, pc, r1\n  PUBLIC f',
  'mul r0, pc, r1\n/*\n  NAME f\n*/',
])('a mistake in GNU syntax is not blamed on another: %j', (text) => {
  expect(errorOf(text)).toContain('pc may not be used');
});
