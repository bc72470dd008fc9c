// Source files as pqm3, pqm4 and the papers' artifacts have them, on disk, against GNU's assembler and linker.

import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { loadedImage } from '../elf/fixtures.ts';
import { link, readElf, readObject } from '../elf/index.ts';
import { findBoard } from '../machine/index.ts';
import { loadObject } from './load.ts';

const source = String.raw;
const [M3, AVR] = [findBoard('cortex-m3'), findBoard('avr')];
const root = mkdtempSync(join(tmpdir(), 'twiddle-sources-'));
afterAll(() => rmSync(root, { recursive: true }));

/** `files` holds texts, and symbolic links as `{ linkTo }`. Returns the path of the first. */
function written(files) {
  const folder = mkdtempSync(join(root, 'case-'));
  const paths = Object.entries(files).map(([name, contents]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (contents.linkTo) symlinkSync(contents.linkTo, path);
    else writeFileSync(path, contents);
    return path;
  });
  return paths[0];
}

function described(executable) {
  const symbols = readElf(executable, 'program')
    .symbols.filter(({ name }) => !/^(\$|_|L\d)/.test(name))
    .map(({ name, address, size, type, binding }) => [name, { address, size, type, binding }]);
  return { image: loadedImage(executable), symbols: Object.fromEntries(symbols) };
}

function expectAsGnu(board, path, { includePaths = [], defines = {} } = {}) {
  const flags = Object.entries(defines).map(([name, value]) => `-D${name}=${value}`);
  const theirs = bytesOf(assembleWithGnu(board, { path }, { includeFolders: includePaths, flags }));
  const ours = described(link([loadObject(path, board, { includePaths, defines })], { board }));
  expect(ours).toEqual(described(bytesOf(linkWithGnu(board, [theirs]))));
  expect(ours.image).not.toEqual([]);
  return { ours, theirs };
}

const MACROS = source`#ifndef MACROS_I
#define MACROS_I
// Réduction de Montgomery: a ← a·R⁻¹ – “signed”
.macro montgomery a, q, qinv, \
                  low, factor
  mul.w \factor, \low, \qinv
  smlal.w \low, \a, \factor, \q
.endm
#define NAMESPACE(name) pqcrystals_##name
#define SAVE push {r4-r11, \
                   lr}
#endif`;

const KERNEL = source`#include "macros.i"
#include "macros.i"
.syntax unified
### note; more
#######
/* A block,
 * with an @ and a ' in it. */
.equ offset, 0
.global NAMESPACE(ntt)
.type NAMESPACE(ntt), %function
.align 2
NAMESPACE(ntt):
  poly .req r0 // the input
  SAVE
#if MODE == 3
  movw r1, #:lower16:8380417 @ q
#elif defined(__thumb2__)
  movw r1, #3329
#endif
  .rept 3
    ldr.w r2, [poly, #offset]
    montgomery r2, r1, r3, \
      r4, r5
    .equ offset, offset + 4
  .endr
  .unreq poly
  pop {r4-r11, pc}
.size NAMESPACE(ntt), .-NAMESPACE(ntt)
`;

describe('a kernel with its macros beside it', () => {
  test.each([{}, { MODE: 3 }])('with the definitions %j', (defines) => {
    expectAsGnu(M3, written({ 'ntt.S': KERNEL, 'macros.i': MACROS }), { defines });
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['Latin-1 in comments', (text) => Buffer.from(text.replace(/[^\0-\xff]/g, '§'), 'latin1')],
    ['spaces after a backslash', (text) => text.replaceAll('\\\n', '\\ \t\n')],
    ['no last line break', (text) => text.trimEnd()],
  ])('saved with %s', (_, saved) => {
    expectAsGnu(M3, written({ 'ntt.S': saved(KERNEL), 'macros.i': saved(MACROS) }));
  });

  test('a link to it includes what is beside the link', () => {
    const elsewhere = { 'speed/ntt.S': KERNEL, 'speed/macros.i': '#error the wrong one', 'common/macros.i': MACROS };
    const links = { 'stack/ntt.S': { linkTo: '../speed/ntt.S' }, 'stack/macros.i': { linkTo: '../common/macros.i' } };
    expectAsGnu(M3, written({ ...links, ...elsewhere }));
  });

  test('in a linked folder, `..` is the parent of the real one', () => {
    const real = { 'real/ntt/ntt.S': KERNEL.replaceAll('"macros', '"../macros'), 'real/macros.i': MACROS };
    const folder = written({ linked: { linkTo: 'real/ntt' }, ...real, 'macros.i': '#error the wrong one' });
    expectAsGnu(M3, join(folder, 'ntt.S'));
  });
});

describe.each(['s', 'S'])('in a .%s file', (extension) => {
  const assembled = (text) => expectAsGnu(M3, written({ [`a.${extension}`]: `.syntax unified\n${text}\n` })).ours;

  test('a function needs no section, CPU, `.thumb`, `.size` or `.type`', () => {
    const { symbols } = assembled('.global permute\nnop // first\npermute: bl helper\nhelper: bx lr\n.word permute');
    expect(symbols.permute).toEqual({ address: M3.flash.address + 2, size: 0, type: 'none', binding: 'global' });
  });

  test.each([
    '.cpu cortex-m3\n.arch armv7-m\n.fpu fpv4-sp-d16\n.thumb\n.text\n.p2align 2,,3\n.thumb_func\nf: bx lr',
    '.extern absent\n.weak f\n.globl g\nf: g: nop\n.section .rodata\n.long f\n.end\nnot assembly',
    '.set n, 2\n.if n == 1\nnop\n.elseif n == 2\nbx lr\n.else\nbkpt\n.endif',
    '### note; more\n#note\nnop /* a */ // b\n@ c; d',
    '.macro apply op, a\n\\op \\a, \\a, r1\n\\op\\().w \\a, r1\n.endm\napply add, r0\napply eor r2',
    'ldr r0, =#table\n.ltorg\nldr r0, =table + 4\n.pool\ntable: .word 1 + 2 << 3, 1 == 1',
    'Acc .req r4\nadd acc, ACC, Acc\nnop\n.align 4\nbx lr',
  ])('%j', (text) => void assembled(text));
});

describe('AVR', () => {
  const HANDLER = source`#include <avr/io.h>
    #define count r24
    .global swap_stack
    swap_stack: in r0, _SFR_IO_ADDR(SREG) ; don't lose the flags
    ldi count, lo8(RAMEND) $ out _SFR_IO_ADDR(SPL), count
    ldi ZH, hi8(gs(swap_stack)) $ subi ZL, lo8(-(shared))
    #ifdef __AVR_HAVE_RAMPZ__
    out _SFR_IO_ADDR(RAMPZ), r1
    #endif
    .comm shared, 2, 1
    `;

  test('our <avr/io.h> serves', () => void expectAsGnu(AVR, written({ 'a.S': HANDLER })));

  test("avr-libc's <avr/io.h> is read if -I finds it", () => {
    const listing = bytesOf(assembleWithGnu(AVR, { text: HANDLER, extension: 'S' }, { flags: ['-E'] }));
    const includePaths = [/"(.*)\/avr\/io\.h"/.exec(new TextDecoder().decode(listing))[1]];
    expectAsGnu(AVR, written({ 'a.S': `${HANDLER}lds r0, ADCSRA\n` }), { includePaths });
  });

  test('data is linked above 0x800000 and loaded in flash', () => {
    const { ours, theirs } = expectAsGnu(AVR, written({ 'a.s': 'lds r0, one\n.data\none: .byte 1, 0\n' }));
    expect(ours.image[1]).toMatchObject({ address: 0x800100, loadAddress: 4 });
    expect(described(link([readObject(theirs, 'a.o')], { board: AVR }))).toEqual(ours);
  });
});
