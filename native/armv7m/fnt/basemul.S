@ The product of two polynomials after the Fermat number transform modulo 257, after hks24. Constant time.
@
@ void fnt257_basemul(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ Each pair of coefficients is a residue modulo x^2 - w, and neighbouring pairs have opposite w:
@
@     (a0 + a1 x)(b0 + b1 x) = (a0*b0 + w*a1*b1) + (a0*b1 + a1*b0) x.
@
@ With operands within 2^11 and |w| <= 128, that is within 129 * 2^22 < 2^30. So nothing is reduced until
@ the two results are folded. c may be a or b.

.syntax unified
.thumb
.include "arithmetic.inc"

c_pointer .req r0
a_pointer .req r1
b_pointer .req r2
w         .req r3
x0        .req r4     @ the residue of a
x1        .req r5
y0        .req r6     @ the residue of b
y1        .req r7
even      .req r8     @ the residue of c
odd       .req r9
t         .req r10
twiddles  .req r12
counter   .req lr

@ Multiplies the residues that start `offset` bytes past the pointers. `wrap` is mla for w, and mls for -w.
.macro multiply_residues offset, wrap
    ldr.w x0, [a_pointer, #\offset]                 @: let a: i32 = x0
    ldr.w x1, [a_pointer, #\offset + 4]             @: let a: i32 = x1
    ldr.w y0, [b_pointer, #\offset]                 @: let b: i32 = y0
    ldr.w y1, [b_pointer, #\offset + 4]             @: let b: i32 = y1

    @: begin modmul terms=2
    mul   odd, x0, y1                               @: let partial: i32 = odd
    mla   odd, x1, y0, odd                          @: let product: i32 = odd
    fold  odd, t
    @: end modmul
    str.w odd, [c_pointer, #\offset + 4]

    @: begin modmul terms=2
    mul   even, x0, y0                              @: let partial: i32 = even
    mul   x1, x1, y1                                @: let partial: i32 = x1
    \wrap even, x1, w, even                         @: let product: i32 = even
    fold  even, t
    @: end modmul
    str.w even, [c_pointer, #\offset]
.endm

.section .text.fnt257_basemul, "ax", %progbits
.balign 4
.global fnt257_basemul
.type fnt257_basemul, %function

@: in  a: i32[256] = [r1] within -TRANSFORMED_BOUND .. TRANSFORMED_BOUND secret
@: in  b: i32[256] = [r2] within -TRANSFORMED_BOUND .. TRANSFORMED_BOUND secret
@: out c: i32[256] = [r0] within FOLDED_LOW .. FOLDED_HIGH
fnt257_basemul:
    push  {r4-r10, lr}
    ldr   twiddles, =basemul_twiddles               @: let twiddles: u32 = twiddles
    mov   counter, #256 / 16                        @: let counter: u32 = counter
1:
  .irp offset, 0, 16, 32, 48
    ldr   w, [twiddles], #4                         @: let twiddle: i32 = w
                                                    @: let twiddles: u32 = twiddles
    multiply_residues \offset, mla
    multiply_residues \offset+8, mls
  .endr
  .irp pointer, c_pointer, a_pointer, b_pointer
    add   \pointer, \pointer, #64                   @: let coefficients: u32 = \pointer
  .endr
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r10, pc}
.size fnt257_basemul, . - fnt257_basemul
.ltorg

@ In RAM, as hks24 measured it.
.section .data.fnt257_basemul_twiddles, "aw", %progbits
.balign 4
basemul_twiddles:
.include "tables/basemul.inc"
