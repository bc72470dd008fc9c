import { describe, expect, test } from 'vitest';
import { ATMEGA, codeOf, errorOf, halfwordsOf, M3, objectOf, programOf } from './fixtures.ts';
import { assemble, readAnnotations, registerNames } from './index.ts';

const halfwords = (...given: Parameters<typeof codeOf>) => halfwordsOf(codeOf(...given));

// The halfwords in this file are GNU's.
describe('Thumb', () => {
  test.each([
    ['ubfx.w r2, r3, #4, #12', 'f3c3 120b'],
    ['ldrh.w r2, [r1], #2', 'f831 2b02'],
    ['adds r0, r0, r1', '1840'],
    ['adds.w r0, r0, r1', 'eb10 0001'],
    ['it eq; addeq r0, r1', 'bf08 1840'],
    ['add.w r0, r0, #3329', 'f600 5001'],
    ['and r0, #0xffffff00', 'f020 00ff'],
    ['push.w {r1}', 'f84d 1d04'],
    ['ldr r0, =0x1234', 'f241 2034'],
    ['ldr r0, =0x12345678; ldr r1, =0x12345678; nop', '4801 4901 bf00 0000 5678 1234'],
    ['Acc .req r4; mov acc, ACC', '4624'],
    ['.macro q; nop; .endm; Q = 5; q; .short Q', 'bf00 0005'],
    ['acc .REQ R4; MOV acc, acc', '4624'],
    ['nop; .align 3; nop', 'bf00 bf00 f3af 8000 bf00 bf00'],
  ])('%s', (source, expected) => {
    expect(halfwords(source)).toBe(expected);
  });

  test('a branch grows when its label is out of reach', () => {
    expect(halfwords('beq 1f; .space 256; 1:')).toMatch(/^d07f 0000/);
    expect(halfwords('beq 1f; .space 258; 1:')).toMatch(/^f000 8081 0000/);
  });

  test('a function has its Thumb bit, and a call to it is left to the linker', () => {
    const { symbols, sections } = objectOf('nop; .global f; .type f, %function; f: bl f; bl g + 2; .size f, . - f');
    expect(symbols.slice(0, 2)).toEqual([
      { name: 'f', binding: 'global', type: 'function', section: 0, value: 3, size: 8 },
      { name: 'g', binding: 'global', type: 'none', section: 'undefined', value: 0, size: 0 },
    ]);
    expect(sections[0]!.relocations).toEqual([
      { offset: 2, type: 'R_ARM_THM_CALL', symbol: 0, addend: -4 },
      { offset: 6, type: 'R_ARM_THM_CALL', symbol: 1, addend: -2 },
    ]);
  });
});

describe('AVR', () => {
  test.each([
    ['acc = 17 $ ldi acc + 1, 1', 'e021'],
    ['movw X, Z', '01df'],
    ['cbr r16, 3', '7f0c'],
    ['ldd r0, Y + 3', '800b'],
    ['rjmp . $ brne .-4', 'c000 f7f1'],
    ['ldi r16, hi8(-(0x1234))', 'ee0d'],
  ])('%s', (source, expected) => {
    expect(halfwords(source, ATMEGA)).toBe(expected);
  });

  test('a symbol may have the name of a register', () => {
    const { symbols, sections } = objectOf('lds r24, x $ call r1', ATMEGA);
    expect(sections[0]!.relocations.map(({ symbol }) => symbols[symbol]!.name)).toEqual(['x', 'r1']);
  });
});

describe('a line that a macro repeats', () => {
  const repeated = (body: string, ...before: string[]) =>
    `.macro m\n${body}\n.endm\n${before.map((line) => `${line}\nm\n`).join('')}`;

  test.each([
    ['constants', repeated('adds r0, #N + 1', 'N = 1', 'N = 2', 'N = 1'), '3002 3003 3002'],
    ['a constant from further down', repeated('.short N', '', 'N = 2', 'N = 3'), '0002 0002 0003'],
    ['register names', repeated('adds x, #1', 'x .req r1', '.unreq x; x .req r2'), '3101 3201'],
    ['IT blocks', repeated('bkpt 1', '', 'it eq', 'nop'), 'be01 bf08 be01 bf00 be01'],
    ['addresses', repeated('b top', 'top:', ''), 'e7fe e7fd'],
    [
      'other macros',
      repeated('n', '.macro n a=1; .short \\a; .endm', '.purgem n; .macro n a=2; .short \\a; .endm'),
      '0001 0002',
    ],
    ['the count of expansions', repeated('.short \\@', '', ''), '0000 0001'],
  ])('follows %s', (_, source, expected) => {
    expect(halfwords(source)).toBe(expected);
  });

  test('follows constants and register names in an annotation', () => {
    const source = repeated('nop @: let a: i32 = x + N', 'x .req r1; N = 1', 'N = 2', '.unreq x; x .req r2');
    expect(readAnnotations(programOf(source)).map(({ statement }) => statement.value)).toMatchObject([
      { left: { registers: [1] }, right: { value: 1n } },
      { left: { registers: [1] }, right: { value: 2n } },
      { left: { registers: [2] }, right: { value: 2n } },
    ]);
  });

  test('has its mistakes found in any round', () => {
    expect(errorOf(repeated('.byte 6 / N', 'N = 2', 'N = 0'))).toMatch(/^main.S:2:9: this divides by zero .*main.S:7/);
  });
});

describe('files as people save them', () => {
  const lines = [
    '.macro twice r @ é, ζ and “quotes”',
    '  adds \\r, \\r, #1 /* ü */',
    '.endm',
    'top: twice r1',
    'bne top',
  ];
  const plain = lines.join('\n');

  test.each(
    Object.entries({
      'a final newline': `${plain}\n`,
      CRLF: lines.join('\r\n'),
      'a lone CR': lines.join('\r'),
      'a byte order mark': `\ufeff${plain}`,
      'upper case': plain.toUpperCase(),
      tabs: plain.replaceAll(' ', '\t'),
    }),
  )('with %s', (_, text) => {
    expect(halfwords(text)).toBe('3101 d1fd');
  });

  test('lines count the same whatever ends them', () => {
    expect(errorOf('nop\r\nnop\rnop\n/*\n*/ oops')).toMatch(/^main.S:5:4:/);
  });
});

describe('.include', () => {
  const files: Record<string, string> = {
    'kernels/a/main.S': '.include "../shared/one.inc"\n.include "three.inc"',
    'kernels/shared/one.inc': '.byte 1\n.include "two.inc"',
    'kernels/shared/two.inc': '.byte 2',
    'headers/two.inc': '.byte 22',
    'headers/three.inc': '.byte 3',
  };
  const options = { board: M3, read: (path: string) => files[path] };

  test('looks beside the including file, and then in the include paths', () => {
    const { sections } = assemble('kernels/a/main.S', { ...options, includePaths: ['empty', './headers/'] });
    expect([...sections[0]!.bytes]).toEqual([1, 2, 3]);
  });

  test('says where it looked', () => {
    expect(() => assemble('kernels/a/main.S', { ...options, includePaths: ['empty'] })).toThrow(
      'cannot find `three.inc`: there is no kernels/a/three.inc or empty/three.inc',
    );
  });
});

test('registers have their usual names', () => {
  expect(registerNames('thumb').slice(11)).toEqual(['r11', 'r12', 'sp', 'lr', 'pc']);
  expect(registerNames('avr').slice(30)).toEqual(['r30', 'r31']);
});
