import { describe, expect, test } from 'vitest';
import { link, readElf } from '../../elf/index.ts';
import { ATMEGA, errorOf, M3, objectOf, programOf } from '../fixtures.ts';
import { evaluateFormula, readAnnotations, type Formula } from '../index.ts';

const annotationsOf = (source: string, board = M3) => readAnnotations(programOf(source, board));
const statementsOf = (source: string, board = M3) => annotationsOf(source, board).map(({ statement }) => statement);
const valuesOf = (source: string, board = M3) =>
  statementsOf(source, board).flatMap((statement) => (statement.form === 'let' ? [statement.value] : []));
const pointsOf = (source: string) =>
  annotationsOf(source).map(({ address, aboveLabel }) => [address - M3.flash.address, aboveLabel]);

const registers = (...numbers: number[]) => ({ kind: 'registers', registers: numbers });
const constant = (value: bigint) => ({ kind: 'constant', value });
const I32 = { signed: true, bits: 32 };

describe('statements', () => {
  test('of every form come back with their names resolved', () => {
    const source = String.raw`
      Q = 3329
      sum .req r5
      .macro step value, layer
        @: begin butterfly layer=\layer+1 index=(r0-a)/4 span=-1
        nop @: let total: i64 = sum:\value within -Q .. 3*Q/4
        @: end butterfly @ a comment
      .endm
      @: in  a: i16[2*128] = [r0] within 0..Q secret
      @: out a: u32 = r1.hi
      f: step ip, 2
      @: public [sp, #-8] "the \"hint\"; it is sent @ once"
      bx lr`;
    const place = { kind: 'memory', pointer: [0], offset: 0 };
    const distance = { kind: 'binary', operator: '-', left: registers(0), right: { kind: 'argument', name: 'a' } };
    const index = { kind: 'binary', operator: '/', left: distance, right: constant(4n) };
    expect(statementsOf(source)).toEqual([
      {
        form: 'in',
        name: 'a',
        type: { signed: true, bits: 16, length: 256 },
        place,
        bounds: { low: 0n, high: 3329n },
        secret: true,
      },
      {
        form: 'out',
        name: 'a',
        type: { signed: false, bits: 32 },
        place: { kind: 'lane', register: 1, half: 'hi' },
        secret: false,
      },
      { form: 'begin', kind: 'butterfly', keys: { layer: constant(3n), index, span: constant(-1n) } },
      {
        form: 'let',
        name: 'total',
        type: { signed: true, bits: 64 },
        value: registers(5, 12),
        bounds: { low: -3329n, high: 2496n },
      },
      { form: 'end', kind: 'butterfly' },
      { form: 'public', place: { kind: 'memory', pointer: [13], offset: -8 }, reason: 'the "hint"; it is sent @ once' },
    ]);
  });

  test('a mark on memory may say how many bytes it covers', () => {
    expect(statementsOf('@: public [r0] bytes 4*r1 "sent"\nnop')).toMatchObject([
      { form: 'public', bytes: { operator: '*', left: constant(4n), right: registers(1) }, reason: 'sent' },
    ]);
  });

  test('a parameter of a macro may be followed by a lane', () => {
    expect(valuesOf('.macro m x\n@: let v: i16 = \\x.lo\n.endm\nm r3')).toEqual([
      { kind: 'lane', register: 3, half: 'lo' },
    ]);
  });

  test('on the AVR, pointers are pairs and symbols may be registers', () => {
    const places = ['r19:r18:r17', 'Z', 'ZH:r2', 'hi:lo', 'r(lo + 2):hi', 'r(lo)', 'lo', '[r25:r24]', '[Z+4]', '[Y]'];
    const source = ['lo = 4', 'hi = 5', ...places.map((place) => `;: let v: u8 = ${place}`)].join('\n');
    expect(valuesOf(source, ATMEGA)).toEqual([
      ...[[19, 18, 17], [31, 30], [31, 2], [5, 4], [6, 5], [4]].map((group) => registers(...group)),
      constant(4n),
      { kind: 'memory', pointer: [25, 24], offset: 0 },
      { kind: 'memory', pointer: [31, 30], offset: 4 },
      { kind: 'memory', pointer: [29, 28], offset: 0 },
    ]);
  });

  test('the same text follows its names as they change', () => {
    const use = '@: let v: i32 = a1';
    const alias = ['x .req r2', '@: let v: i32 = x', '.unreq x', 'x .req r3', '@: let v: i32 = x'];
    const count = ['n = 1', '@: let v: i32 = n', 'n = 2', '@: let v: i32 = n'];
    const contracts = [use, '@: in a1: i32 = r7', 'f: nop', use, '@: in b: i32 = r7', 'g: nop', use];
    expect(valuesOf([...alias, ...count, ...contracts].join('\n'))).toEqual([
      ...[registers(2), registers(3), constant(1n), constant(2n)],
      ...[registers(0), { kind: 'argument', name: 'a1' }, registers(0)],
    ]);
  });

  test.each([
    ['r1 - (r2 - r3)', 10n - (20n - 30n)],
    ['(r1 + r2) * r3', 900n],
    ['r1 + r2 << 1', 50n],
    ['-(r1 | 1) - -2', -9n],
    ['r1 < r2', -1n],
    ['r3 / (r1 - 10)', 0n],
  ])('the formula %s keeps its meaning', (formula, expected) => {
    const [value] = valuesOf(`@: let v: i32 = ${formula}`) as [Formula];
    expect(evaluateFormula(value, (leaf) => (leaf.kind === 'registers' ? BigInt(10 * leaf.registers[0]!) : 0n))).toBe(
      expected,
    );
  });
});

describe('points', () => {
  const mark = '@: let v: i32 = r0';

  test('an annotation comes after the instruction or the whole macro on its line', () => {
    expect(pointsOf(`.macro two\nnop\nnop\n.endm\nnop ${mark}\ntwo ${mark}\nnop`)).toEqual([
      [2, false],
      [6, false],
    ]);
  });

  test('a label below it is noted, and a label above it is not', () => {
    expect(pointsOf(`nop ${mark}\n1: ${mark}\nnop\nb 1b`)).toEqual([
      [2, true],
      [2, false],
    ]);
  });

  test('a label below it that nothing jumps to does not hide it from a jump to the label above', () => {
    expect(pointsOf(`1: ${mark}\nunused: nop\nb 1b`)).toEqual([[0, false]]);
  });

  test('data, padding and other sections lie before the next instruction', () => {
    expect(pointsOf(`nop ${mark}\n.data\n.word 1\n.text\n.short 0\n.balign 8\nnop`)).toEqual([[8, false]]);
  });

  test('a contract takes the address of its label, without the Thumb bit', () => {
    expect(pointsOf('nop\n@: in a: i32 = r0\n.balign 4\n.thumb_func\nf: nop')).toEqual([[4, false]]);
  });

  test('those of dropped sections go, and the rest keep their files and lines', () => {
    const first = objectOf({ 'a.S': `.section .text.unused\n${mark}\nnop\n.text\n.global a\na: ${mark}\nnop` });
    const second = objectOf({ 'b.S': `.global b\nb: ${mark}\nnop` });
    const annotations = readAnnotations(readElf(link([first, second], { board: M3, roots: ['a', 'b'] }), 'program'));
    expect(annotations.map(({ file, line, address }) => [file, line, address - M3.flash.address])).toEqual([
      ['a.S', 6, 0],
      ['b.S', 2, 2],
    ]);
  });
});

test('a record may be written with directives, as C would', () => {
  const record = '.byte 1, 0; .4byte 1b, 12; .asciz "ntt.c", "let t: i32 = ip"';
  expect(annotationsOf(`nop\n1: .pushsection .twiddle.annotations; ${record}; .popsection\nnop`)).toEqual([
    {
      statement: { form: 'let', name: 't', type: I32, value: registers(12) },
      address: M3.flash.address + 2,
      aboveLabel: false,
      file: 'ntt.c',
      line: 12,
    },
  ]);
});

test.each([
  ['nop @: lett a', '1:8: expected an annotation'],
  ['@: let a: i33 = r0', '1:11: expected a type'],
  ['@: let a: i32 = r0 + K', '1:22: `K` is not a register, an `in` of this function, or a constant defined above'],
  ['@: let a: i32 = r0 within 0 .. r1', '1:32: this must be a constant, but `r1` changes'],
  ['@: let a: i32 = r0 within 1 .. 0', '1:27: the range 1 .. 0 is empty'],
  ['@: let a: i32 = r0 secret', '1:20: expected the end of the statement'],
  ['@: in a: i32[4] = r0\nf:', '1:19: an array is in memory'],
  ['@: in a: i32 = r0\n@: in a: i32 = r1\nf:', '2:4: this contract already has `in a`'],
  ['f:\n@: in a: i32 = r0\nnop', '2:4: `in` and `out` must stand above the label of their function'],
  ['@: begin pass\nnop', '1:4: this region has no `end pass`'],
  ['@: begin pass\n@: begin twist\n@: end pass', '3:4: regions must nest: the `twist` that began at main.S:2'],
  ['@: end pass', '1:4: this has no `begin pass`'],
  ['1:\n@: let a: i32 = r0\n2: beq 1b\nb 2b', '2:4: this annotation stands between two labels'],
  ['.macro m long_name\n@: let a: i32 = \\long_name + K\n.endm\nm r0', '2:30: `K` is not a register'],
])('%j is refused', (source, expected) => {
  expect(errorOf(source)).toContain(`main.S:${expected}`);
});
