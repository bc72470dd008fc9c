@ The product of two polynomials after the Fermat number transform modulo 257, by asymmetric multiplication,
@ after AHKS22. Constant time on the Cortex-M4.
@
@ void fnt257_precompute(int16_t b_twisted[128], const int16_t b[256]);
@ void fnt257_asymmetric(int32_t c[256], const int16_t a[256], const int16_t b[256], const int16_t b_twisted[128]);
@ void fnt257_basemul(int32_t c[256], const int16_t a[256], const int16_t b[256]);
@
@ The operands are centred, so a sum of two products is within 2 * 128^2 = 2^15. The inverse takes that as it
@ is, and so nothing is reduced. c must not overlap an operand.

.syntax unified
.thumb
.include "constants.inc"
.include "../function.inc"
.include "../ntt16/both_steps.inc"
.include "../ntt16/m4_plantard.inc"
.include "../ntt16/m4_residues.inc"

.macro store_words odd
    str   even, [output], #4
    str   \odd, [output], #4
.endm

precompute fnt257_precompute, zetas

begin_function fnt257_asymmetric
@: in  a: i16[256] = [r1] within -(Q/2) .. Q/2 secret
@: in  b: i16[256] = [r2] within -(Q/2) .. Q/2 secret
@: in  b_twisted: i16[128] = [r3] within -(Q/2) .. Q/2 secret
@: out c: i32[256] = [r0] within -(1 << 15) .. 1 << 15
fnt257_asymmetric:
    push  {r4-r8, lr}
    multiply_residues store_words
    pop   {r4-r8, pc}
end_function fnt257_asymmetric

begin_function fnt257_basemul
@: in  a: i16[256] = [r1] within -(Q/2) .. Q/2 secret
@: in  b: i16[256] = [r2] within -(Q/2) .. Q/2 secret
@: out c: i32[256] = [r0] within -(1 << 15) .. 1 << 15
fnt257_basemul:
    both_steps fnt257_precompute, fnt257_asymmetric
end_function fnt257_basemul

.section .rodata.fnt257_zetas, "a", %progbits
.balign 4
zetas:
.include "tables/m4_basemul.inc"
