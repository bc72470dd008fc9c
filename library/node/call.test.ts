import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { cli, file, folder, json } from './cli.testing.ts';
import { load } from './index.ts';

const SOURCE = file(
  'kernel.S',
  `.syntax unified
  .global same, fifth, first_word, twice
  same: bx lr
  fifth: ldr r0, [sp]; bx lr
  first_word: ldr r0, [r0]; bx lr
  twice: b double
  hidden: bx lr
  .data
  table: .word 3329`,
);
const DOUBLE = file('double.s', '.global double\ndouble: adds r0, r0\nbx lr');
const CPU = ['--cpu', 'cortex-m3'];

const call = async (...args) => (await json('call', SOURCE, ...args, ...CPU)).value;

describe('a function with a contract', () => {
  const arm = file(
    'contract.s',
    `@: in a: u8[4] = [r1]
    @: out a: i16[2] = [r1]
    @: in b: u32[1] = [r2]
    f: ldr r0, [r2]; bx lr`,
  );
  const avr = file('contract-avr.s', ';: in a: i16[2] = [r23:r22]\nf: ret');
  const args = ['hex:ab', 'i16s:1,-2', 'i32s:-1'];

  test('has its buffers printed by their types, but not in JSON', async () => {
    expect((await cli('call', arm, 'f', ...args, ...CPU)).out).toMatch(/0 +ab\n.*1 +1 -2\n.*2 +4294967295$/m);
    expect((await cli('call', avr, 'f', ...args, '--cpu', 'avr')).out).toMatch(/0 +ab\n.*1 +1 -2\n.*2 +ffffffff$/m);
    expect((await cli('call', arm, 'f', ...args, ...CPU, '--as', 'i32')).out).toMatch(/^buffer 2 +-1$/m);
    expect((await json('call', arm, 'f', ...args, ...CPU)).value.buffers).toEqual(['ab', '0100feff', 'ffffffff']);
  });

  test('says what it asks for if it faults without arguments', async () => {
    const { status, err } = await cli('call', arm, 'f', ...CPU);
    expect([status, err]).toEqual([
      1,
      expect.stringMatching(/asks for 2 \(a, b\)\. This would do: buf:4:random buf:4:random/),
    ]);
    expect((await cli('call', arm, 'f', '0', ...CPU)).err).toMatch(/^(?!.*asks for).*error/s);
  });
});

test('reports a call', async () => {
  expect(await json('call', SOURCE, 'same', 'buf:3:0xab', 'hex:00Ff', ...CPU)).toEqual({
    status: 0,
    value: {
      cpu: 'cortex-m3',
      board: 'stm32f207',
      cycles: 2,
      instructions: 1,
      stackBytes: 0,
      result: 0x20010000,
      buffers: ['ababab', '00ff'],
    },
  });
});

test.each([
  [['same', '42'], 42],
  [['same', '-7'], 2 ** 32 - 7],
  [['same', '-0x10'], 2 ** 32 - 16],
  [['same', '0xffffffff'], 2 ** 32 - 1],
  [['same', 'i8:-1'], 2 ** 32 - 1],
  [['same', 'secret:u16:65535'], 65535],
  [['fifth', '1', 'i64:-2', 'u64:0x500000006'], 6],
  [['fifth', '1', '-2', '3', '4', '5'], 5],
  [['fifth', 'buf:1', '2', '3', '4', 'buf:1', '--buffers', '0x20000100'], 0x20000108],
  [['first_word', 'sym:table'], 3329],
  [['first_word', 'i16s:1,-2'], 0xfffe0001],
  [['first_word', 'secret:i32s:-8380417,0'], 2 ** 32 - 8380417],
  [['first_word', `file:${file('a:b.bin', Uint8Array.of(1, 2, 0, 0))}`], 0x201],
  [['twice', '21', '--link', DOUBLE], 42],
])('%j gives %i', async (args, result) => {
  expect((await call(...args)).result).toBe(result);
});

describe('fills', () => {
  test.each([
    ['buf:1024:mod5', 'i32', [-2, -1, 0, 1, 2]],
    ['buf:512:mod16:4', 'i16', [-2, -1, 0, 1]],
  ])('%s covers the centred residues', async (argument, type, residues) => {
    const [words] = (await call('same', argument, '--as', type)).buffers;
    expect(words).toHaveLength(256);
    expect(new Set(words)).toEqual(new Set(residues));
  });

  test('come from the seed, each from a stream of its own', async () => {
    const { buffers } = await call('same', 'buf:7:random', 'buf:7:random');
    expect(buffers[0]).toHaveLength(14);
    expect(buffers[0]).not.toBe(buffers[1]);
    expect((await call('same', 'buf:99:random', 'buf:7:random', '--seed', '1')).buffers[1]).toBe(buffers[1]);
    expect((await call('same', 'buf:7:random', '--seed', '2')).buffers[0]).not.toBe(buffers[0]);
  });
});

test('prints for people, with what they should know', async () => {
  const { out } = await cli(
    'call',
    SOURCE,
    'hidden',
    '-7',
    'i16s:1,-2',
    'hex:05',
    '--as',
    'i16',
    '--returns',
    'i32',
    ...CPU,
  );
  expect(out).toMatch(/^result +-7 \(r0 = 0xfffffff9\)\nbuffer 0 +1 -2\nbuffer 1 +05$/m);
  expect(out).toMatch(/hidden is local[^]*not defined.*: double/);
});

test.each([
  ['seven', /must be a number, u8:/],
  ['1.5', /whole number/],
  ['4294967296', /does not fit in a 32-bit integer/],
  ['-2147483649', /does not fit/],
  ['u8:256', /0 to 255/],
  ['u16:-1', /0 to 65535/],
  ['i64:', /must follow i64:/],
  ['f32:1', /must be a number/],
  ['buf:x', /size in bytes must be a whole number/],
  ['buf:-1', /size in bytes must be from 0/],
  ['buf:4000000000:random', /do not fit in RAM/],
  ['buf:4:256', /fill byte must be from/],
  ['buf:4:zeros', /a byte, random, modQ or mod16:Q/],
  ['buf:6:mod3329', /not a whole number of 32-bit words/],
  ['buf:4:mod0', /modulus must be from 2/],
  ['buf:4:mod16:8380417', /modulus must be from 2 to 65536/],
  ['hex:abc', /two digits/],
  ['hex:0x12', /no 0x/],
  ['i16s:1,,2', /Number 2 must be a whole number/],
  ['i16s:70000', /does not fit in a 16-bit integer/],
  ['file:nowhere', /Cannot read nowhere/],
  ['secret:', /must follow secret:/],
])('the argument %s is refused', async (argument, message) => {
  const { status, value } = await json('call', SOURCE, 'same', '1', argument, ...CPU);
  expect(status).toBe(2);
  expect(value.error.message).toContain(`Argument 2, "${argument}": `);
  expect(value.error.message).toMatch(message);
});

test('an assembled file keeps its board, its lines and its undefined symbols', async () => {
  const elf = join(folder, 'a.out');
  const assembled = await json('assemble', SOURCE, ...CPU, '--board', 'sam3x8e', '-o', elf);
  expect(assembled.value.undefinedSymbols).toEqual(['double']);
  expect((await json('call', elf, 'same')).value.board).toBe('sam3x8e');
  const { status, value } = await json('call', elf, 'twice');
  expect([status, value.error]).toMatchObject([1, { kind: 'undefined-symbol', file: SOURCE, line: 6 }]);
});

test('a file over the limit is refused unread', async () => {
  const path = file('huge.elf', '');
  truncateSync(path, 2 ** 26 + 1);
  expect((await json('call', path, 'f')).value.error.message).toMatch(/larger than the limit of 64 MiB/);
});

test('the library loads paths, URLs and text together, and finds includes on disk', async () => {
  file('factor.inc', '.equ FACTOR, 5');
  const text = '.include "factor.inc"\n.global double\ndouble: movs r0, #FACTOR\nbx lr';
  const program = await load(pathToFileURL(SOURCE), { cpu: 'cortex-m3', link: [{ text }], includePaths: [folder] });
  expect(program.call('twice').result).toBe(5);
});
