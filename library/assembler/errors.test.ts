import { expect, test } from 'vitest';
import { boardNamed } from '../elf/fixtures.ts';
import { ATMEGA, errorOf, M0_PLUS, M3, M4 } from './fixtures.ts';

test.each([
  ['ldrd r0, r1, [r2, #2]', '1:19: the offset of `ldrd` must be a multiple of 4 from -1020 to 1020, but it is 2'],
  ['ldr r0, [r1, #5000]', '1:14: the offset of `ldr` must be from 0 to 4095, or from -255 to -1'],
  ['ldr r0, [r1, #x]\nx = 5000', '1:14: the offset of `ldr` must be from 0 to 4095'],
  ['ldr r0, [r1', '1:12: expected `]`'],
  ['muls r8, r1, r8', '1:6: `muls` takes r0 to r7'],
  ['muls r0, r1, r2', '1:14: `muls` takes its destination again'],
  ['mul r0, pc, r1', '1:9: in `mul rd, rn, rm`, pc may not be used as rn'],
  ['mul r0, acc, r1', '1:9: expected a register, but found `acc`'],
  ['mla r0, r1, r2', '1:5: `mla` takes `rd, rn, rm, ra`'],
  ['mla.n r0, r1, r2, r3', '1:1: `mla.n` has no 16-bit encoding'],
  ['smull r0, r0, r1, r2', '1:11: in `smull rd_lo, rd_hi, rn, rm`, the two halves of the result need different'],
  ['eor r0, r1, #0x12345', '1:13: the constant of `eor` must be a byte shifted left by any amount'],
  ['lsr r0, r1, #33', '1:13: the shift of `lsr` must be from 1 to 32'],
  ['push {r0, sp}', '1:6: the registers in the list of `push` must be r0 to r12 or lr'],
  ['smlall r0, r1', '1:1: `smlall` is not a macro or a Cortex-M instruction; did you mean `smlal`?'],
  ['movs r0, #1 ; start at one', '1:15: `start` is not a macro or a Cortex-M instruction; on Arm a comment starts'],
  ['mov r0,\u00a0r1', '1:8: expected a value, but found the character U+00A0, which only looks like a space'],
  ['mov r0, #−5', '1:10: expected a value, but found the character U+2212, which only looks like `-`'],
  ['add r0, r0, r16', '1:13: `r16` is not defined, and there is no such register'],
  ['mul r0, r0, #5', '1:5: `mul` takes `rd, rn, rd` or `rd, rn, rm`'],
  ['blt 1\n1:', '1:5: this is the address 1: write `1b` for the label above, or `1f`'],
  ['c0 .req r4', "1:1: to GNU's assembler `c0` is a register of another unit"],
  ['Q15 .req r4', "1:1: to GNU's assembler `Q15` is a register of another unit"],
  ['.macro m a\n.endm\nm x==1', '3:3: an argument with `=` in it reads as `NAME=VALUE`: put it in brackets'],
  ['.macro m a\n.endm\nm x + 1 <= 2', '3:3: an argument with `=` in it'],
  ['.ascii "caf\ufffd"', '1:8: this string is not in UTF-8'],
  ['#IF 0\nnop\n#ENDIF', '1:1: GCC takes `#IF` for a comment: write `#if`'],
  ['.set ., 4', '1:6: to move on in the section, write `.org`'],
  ['addeq r0, r1', '1:1: a conditional instruction needs `it eq` before it'],
  ['ite eq\naddeq r0, r1\naddeq r0, r1', '3:1: its IT block needs this to be `addne`'],
  ['itt eq\nbxeq lr\nnopeq', '2:1: a jump must be the last instruction of its IT block'],
  ['itt eq\nnopeq', '1:1: the file ends before this IT block does'],
  ['it eq\naddeq r0, #4095', "2:1: GNU's assembler refuses this spelling: in an IT block, write `addw`"],
  ['b 1f', '1:3: there is no label `1:` below this'],
  ['cbz r0, 1f\n.space 200\n1:', '1:9: the distance to the label of `cbz` must be a multiple of 2 from 0 to 126'],
  ['ldr r0, =0x12345678\n.space 5000', '1:9: the literal pool is 5000 bytes away'],
  ['here: mov r0, #here', '1:15: this must be a constant: load an address with `ldr rd, =label`'],
  ['.byte 1\nnop', '2:1: an instruction must be at an even address'],
  ['.byte 1, 256', '1:10: 256 does not fit in 8 bits'],
  ['.word 1/0', '1:8: this divides by zero'],
  ['.wrod 1', '1:1: `.wrod` is not a supported directive; did you mean `.word`?'],
  ['x: nop\nx:', '2:1: `x` is already defined at main.S:1'],
  ['.if later\n.endif', '1:5: this must be a constant, but `later` is not defined above it'],
  ['nop\n  .if 0\nnop', '2:3: this conditional has no `.endif`'],
  ['.error "too many layers"', '1:1: too many layers'],
  ['.arm', '1:1: `.arm` is not supported'],
  ['.altmacro', '1:1: `.altmacro` is not supported'],
  ['.syntax mixed', '1:1: `.syntax mixed` is not supported'],
  ['.syntax divided\nadds r0, r1', '2:1: `adds` needs `.syntax unified` above it'],
])('%j', (source, expected) => {
  expect(errorOf(source)).toContain(`main.S:${expected}`);
});

test.each([
  ['mulsu r3, r16', '1:7: `mulsu` takes r16 to r23'],
  ['movw r2, r1', '1:10: `movw` takes an even register'],
  ['adiw r22, 1', '1:6: `adiw` takes r24, r26, r28 or r30'],
  ['ldi r16, 300', '1:10: the constant of `ldi` must be a byte'],
  ['ldi r16, r17', '1:10: expected a constant, but found `r17`'],
  ['ldd r0, Y+64', '1:9: the offset of `ldd` must be from 0 to 63'],
  ['ldd r0, X+1', '1:5: `ldd` takes `rd, Y+displacement` or `rd, Z+displacement`'],
  ['ld r26, X+', '1:4: in `ld rd, X+`, a register of X cannot be moved while X changes'],
  ['count .req r16', '1:7: `.req` is not supported on the AVR'],
])('%j on the AVR', (source, expected) => {
  expect(errorOf(source, ATMEGA)).toContain(`main.S:${expected}`);
});

test.each([
  [
    M3,
    'smlabb r0, r1, r2, r3',
    '1:1: the Cortex-M3 has no `smlabb`: it needs the DSP extension, which the Cortex-M4 has',
  ],
  [M3, 'vpush {s16}', '1:1: the Cortex-M3 has no `vpush`: it needs a floating-point unit, which the Cortex-M4 has'],
  [M3, 'msr apsr_g, r0', '1:1: the Cortex-M3 has no `msr` with these operands: it needs the DSP extension'],
  [M0_PLUS, 'umull r0, r1', '1:1: the Cortex-M0+ has no `umull`: it needs Armv7-M, which the Cortex-M3 has'],
  [M0_PLUS, 'adds.w r0, r1', '1:1: the Cortex-M0+ has no `adds.w`: it needs Armv7-M'],
  [M0_PLUS, 'it eq', '1:1: the Cortex-M0+ has no `it`: it needs Armv7-M'],
  [
    M0_PLUS,
    'eor r0, r1',
    '1:1: the Cortex-M0+ has no `eor` with these operands: it needs Armv7-M, which the Cortex-M3 has; without it, write `eors`',
  ],
  [
    M0_PLUS,
    'ldr r0, [r1, #128]',
    '1:1: the Cortex-M0+ has no `ldr` with these operands: it needs Armv7-M, which the Cortex-M3 has; without it, the offset of `ldr` must be a multiple of 4 from 0 to 124',
  ],
  [
    M0_PLUS,
    'beq 1f; .space 300; 1:',
    '1:5: the distance to the label of `beq` must be a multiple of 2 from -256 to 254',
  ],
  [M4, 'vadd.f64 d0, d1, d2', '1:1: `vadd.f64` is double-precision'],
  [M4, 'vpush {s0, s2}', '1:8: the registers must be of one size, and consecutive'],
  [M4, 'vmov r0, r1, s0, s2', '1:18: the second register of `vmov` must be s1'],
  [M4, 'vmov s32, r0', '1:6: `vmov` takes `sm, rt`'],
  [M4, 'vmov.f32 s0, #0.1', '1:14: the constant of `vmov.f32` must be ±n / 2^e'],
])('on the $0.cpu, $1', (board, source, expected) => {
  expect(errorOf(source, board)).toContain(`main.S:${expected}`);
});

test('an instruction that the board lacks says so', () => {
  expect(errorOf('elpm', boardNamed('atmega1284p'))).toBeUndefined();
  expect(errorOf('elpm', boardNamed('atmega328p'))).toBe(
    'main.S:1:1: the ATmega328P has no `elpm`: it needs more than 64 KiB of flash, which the ATmega1284P has',
  );
});

test('inside a macro, the column is that of the body as written, and the calls follow', () => {
  const sources = {
    'main.S': '.include "macros.inc"\n.macro outer x\n  inner r10, \\x\n.endm\nouter r1\nouter pc',
    'macros.inc': '.macro inner destination, source\n  mla \\destination, \\destination, \\source, r0\n.endm',
  };
  expect(errorOf(sources)).toBe(
    'macros.inc:2:35: in `mla rd, rn, rm, ra`, pc may not be used as rm' +
      ' (in `inner`, called at main.S:3; in `outer`, called at main.S:6)',
  );
});

test('a comment at the start of a line may begin with a word of the preprocessor, in a .s file', () => {
  expect(errorOf({ 'main.s': '# if it is zero, stop\nnop' })).toBeUndefined();
});
