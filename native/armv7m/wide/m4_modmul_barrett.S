@ a*b mod q by 64-bit Barrett multiplication, in 9 cycles.
@ Constant time on the Cortex-M4. (hks24, Algorithm 10)
@
@ uint64_t wide_modmul(uint64_t a, const uint64_t *b,
@                      const uint64_t *b_scaled);
@
@ With R = 2^64, b_scaled is b' = floor(b*R/q), and
@
@     r = a*b - h*q,  where h estimates a*b'/R.
@
@ h leaves out the product of the low words and rounds both
@ cross terms down, so it falls short by less than 3. a*b'/R
@ falls short of a*b/q by less than 1. So 0 <= r < 4q, and the
@ low 64 bits of each product are enough.

.syntax unified
.thumb
.include "constants.inc"

r_lo .req r0
r_hi .req r1
a_lo .req r2
a_hi .req r3
b_lo .req r4
b_hi .req r5
s_lo .req r6     @ b'
s_hi .req r7
n_lo .req r8     @ -q
n_hi .req r9
h_lo .req r6     @ h, once s_lo has been used
h_hi .req r12

.section .text.wide_modmul, "ax", %progbits
.balign 4
.global wide_modmul
.type wide_modmul, %function

@: in  a: u64 = r1:r0 secret
@: in  b: u64 = [r2] within 0 .. ((Q_HIGH << 32) + Q_LOW) - 1
@: in  b_scaled: u64 = [r3]
@: out r: u64 = r1:r0 within 0 .. 4*((Q_HIGH << 32) + Q_LOW) - 1
wide_modmul:
    push.w {r4-r9}
    ldrd  b_lo, b_hi, [r2]         @: let b: u64 = b_hi:b_lo
    ldrd  s_lo, s_hi, [r3]         @: let b_scaled: u64 = s_hi:s_lo
    mov   a_lo, r0
    mov   a_hi, r1                 @: let a: u64 = a_hi:a_lo
    ldr   n_lo, =NEG_Q_LOW
    ldr   n_hi, =NEG_Q_HIGH        @: let neg_q: u64 = n_hi:n_lo

    @: begin modmul
    @ Estimate the quotient. umaal adds both its destinations
    @ to a product, here the high words of the cross terms.
    umull r_lo, h_hi, a_lo, s_hi   @: let estimate_part: u32 = h_hi
    umull r_lo, h_lo, a_hi, s_lo   @: let estimate_part: u32 = h_lo
    umaal h_lo, h_hi, a_hi, s_hi   @: let estimate: u64 = h_hi:h_lo

    @ a*b + h*(-q), modulo R.
    umull r_lo, r_hi, a_lo, b_lo   @: let partial: u64 = r_hi:r_lo
    mla   r_hi, a_lo, b_hi, r_hi   @: let partial: u64 = r_hi:r_lo
    mla   r_hi, a_hi, b_lo, r_hi   @: let product_low: u64 = r_hi:r_lo
    umlal r_lo, r_hi, h_lo, n_lo   @: let partial: u64 = r_hi:r_lo
    mla   r_hi, h_lo, n_hi, r_hi   @: let partial: u64 = r_hi:r_lo
    mla   r_hi, h_hi, n_lo, r_hi   @: let result: u64 = r_hi:r_lo within 0 .. 4*((Q_HIGH << 32) + Q_LOW) - 1
    @: end modmul

    pop   {r4-r9}
    bx    lr
.size wide_modmul, . - wide_modmul
.ltorg
