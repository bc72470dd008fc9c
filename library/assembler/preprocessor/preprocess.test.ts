import { describe, expect, test } from 'vitest';
import { ATMEGA, codeOf, errorOf, halfwordsOf, M3, objectOf, programOf } from '../fixtures.ts';
import { readAnnotations, readSourceMap } from '../index.ts';
import { preprocessed } from './fixtures.ts';

test.each([
  ['#define Q 3329\nmov r0, #Q', 'mov r0, #3329'],
  ['#define NAME(x) kyber_ ## x\nNAME(ntt):', 'kyber_ntt:'],
  ['#define TEXT(x) #x\n.ascii TEXT(a  "b")', '.ascii "a \\"b\\""'],
  ['#define PUSH(a, ...) {a, ## __VA_ARGS__}\nPUSH(r0) PUSH(r0, r1)', '{r0} {r0, r1}'],
  ['#define x x + 1\nx', 'x + 1'],
  ['#define A\n#undef A\n#ifdef A\na\n#elif 1 + 2 << 3 == 24 && __thumb2__\nb\n#else\nc\n#endif', 'b'],
  ['#define A 1 \\\n + 2 // three\nA', '1 + 2'],
])('%j', (source, expected) => {
  expect(preprocessed(source)).toBe(expected);
});

test('a macro may hold several statements', () => {
  expect(halfwordsOf(codeOf('#define TWICE(x) x; x\nTWICE(nop)\n### note; more'))).toBe('bf00 bf00');
});

describe('#include', () => {
  const files = { 'src/n.h': '.byte 1', 'lib/n.h': '#pragma once\n.byte 2', 'lib/avr/io.h': '#define SREG 3' };
  const bytesOf = (main: string, board = M3, includePaths = ['lib']) => [
    ...objectOf({ 'src/main.S': main, ...files }, board, { includePaths }).sections[0]!.bytes,
  ];

  test('looks beside the file only for a name in quotes', () => {
    expect(bytesOf('#include "n.h"\n#include <n.h>')).toEqual([1, 2]);
  });

  test('takes a name from a macro, and reads a file with `#pragma once` once', () => {
    expect(bytesOf('#define N "../lib/n.h"\n#include N\n#include <n.h>')).toEqual([2]);
  });

  test('has an <avr/io.h> of its own, which gives way to one that is found', () => {
    expect(bytesOf('#include <avr/io.h>\n.byte SREG', ATMEGA, [])).toEqual([0x5f]);
    expect(bytesOf('#include <avr/io.h>\n.byte SREG', ATMEGA)).toEqual([3]);
  });
});

test('`defines` come before the file', () => {
  const defines = { MODE: 3, 'TWICE(x)': '2 * x' };
  expect([...objectOf('.byte TWICE(MODE)', M3, { defines }).sections[0]!.bytes]).toEqual([6]);
});

test.each([
  ['#define long_name r0\nmla long_name, long_name, pc, r1', 'main.S:2:27: in `mla'],
  ['#define BAD mul r0, pc, r1\n  nop; BAD', 'main.S:2:8: in `mul'],
  ['#define MUL(a, b) mul r0, a, b\nMUL(r1,\n    pc)', 'main.S:3:5: in `mul'],
  ['/* one\n two */ mul r0, \\\n  r1, /* three */ pc', 'main.S:3:19: in `mul'],
  ['#define R r0\n.macro m x\nmla R, R, \\x, R\n.endm\nm pc', 'main.S:3:11: in `mla'],
  ['nop\n#include "bad.h"', 'bad.h:2:3: #error no such mode'],
  ['#include "absent.h"', 'main.S:1:10: cannot find `absent.h`'],
  ['#define F(a, b) a\n F(1)', 'main.S:2:2: `F` takes a, b, but is given 1'],
  ['# if it is zero, stop', 'main.S:1:9: expected an operator in the condition, but found `is`'],
  ['#ifdef A\nnop', 'main.S:1:1: this conditional has no `#endif`'],
  ['.include "bad.h"', 'bad.h:2:3: `#error` needs the C preprocessor: it does not read what `.include` brings in'],
])('the error in %j is where it was written', (source, expected) => {
  expect(errorOf({ 'main.S': source, 'bad.h': '\n  #error no such mode' })).toContain(expected);
});

test.each(['#define A 1', '#include "a.h"', '# define A 1', '#  include <a.h>', '#if A', '# ifdef A'])(
  '%j is refused in a .s file, where GNU would pass over it',
  (line) => {
    expect(errorOf({ 'main.s': `nop\n${line}` })).toMatch(/^main.s:2:1: .* needs the C preprocessor: .* capital S/);
  },
);

test('the source map has the lines of the files as they were written', () => {
  const sources = { 'main.S': '#define A \\\n nop\n/*\n*/ A\n#include "b.h"\nnop; \\\nnop', 'b.h': '\nA' };
  const map = readSourceMap(programOf(sources));
  const places = [0, 2, 4, 6].map((offset) =>
    map
      .stackAt(M3.flash.address + offset)
      .map(Object.values)
      .join(),
  );
  expect(places).toEqual(['main.S,4', 'b.h,2', 'main.S,6', 'main.S,7']);
});

test('annotations take the values of macros, and keep their own words', () => {
  const macros = '#define Q 17\n#define result r4\n#define hi r5\n#define layer 2\n#define end 9';
  const annotated = (lines: string) => readAnnotations(programOf(lines)).map(({ statement }) => statement);
  const program = (q: string, result: string, layer: string) =>
    `@: begin pass layer=${layer}\nnop @: let result: i16 = ${result}.hi within 0..${q}-1\n@: end pass\nnop`;
  expect(annotated(`${macros}\n${program('Q', 'result', 'layer')}`)).toEqual(annotated(program('17', 'r4', '2')));
});
