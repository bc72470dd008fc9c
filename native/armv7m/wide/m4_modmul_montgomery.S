@ a*b mod q by 64-bit Montgomery multiplication, in 15 cycles.
@ Constant time on the Cortex-M4. (hks24, Algorithm 11)
@
@ uint64_t wide_modmul(uint64_t a,
@                      const uint64_t *b_montgomery);
@
@ With R = 2^64, b_montgomery is m = b*R mod q, and
@
@     r = (a*m + k*q)/R,  where k = -a*m/q (mod R).
@
@ a and k are below R, and m is below q. So 0 <= r < 2q.

.syntax unified
.thumb
.include "constants.inc"

a_lo .req r2
a_hi .req r3
m_lo .req r4
m_hi .req r5
i_lo .req r6     @ -1/q
i_hi .req r7
q_lo .req r8
q_hi .req r9
am0  .req r12    @ a*m, from its lowest word up
am1  .req lr
am2  .req r0
am3  .req r1
k_lo .req r2     @ k, in place of a
k_hi .req r3
kq0  .req r4     @ k*q, in place of m and -1/q
kq1  .req r5
kq2  .req r6
kq3  .req r7

.section .text.wide_modmul, "ax", %progbits
.balign 4
.global wide_modmul
.type wide_modmul, %function

@: in  a: u64 = r1:r0 secret
@: in  b_montgomery: u64 = [r2] within 0 .. ((Q_HIGH << 32) + Q_LOW) - 1
@: out r: u64 = r1:r0 within 0 .. 2*((Q_HIGH << 32) + Q_LOW) - 1
wide_modmul:
    push  {r4-r9, lr}
    ldrd  m_lo, m_hi, [r2]           @: let b_montgomery: u64 = m_hi:m_lo
    mov   a_lo, r0
    mov   a_hi, r1                   @: let a: u64 = a_hi:a_lo
    ldr.w i_lo, =NEG_Q_INVERSE_LOW
    ldr.w i_hi, =NEG_Q_INVERSE_HIGH  @: let neg_q_inverse: u64 = i_hi:i_lo
    ldr   q_lo, =Q_LOW
    ldr   q_hi, =Q_HIGH              @: let q: u64 = q_hi:q_lo

    @: begin modmul
    @ The whole of a*m. umaal adds both its destinations to a
    @ product, which can never carry out of them.
    umull am0, am1, a_lo, m_lo       @: let partial: u64 = am1:am0
    umull am2, am3, a_lo, m_hi       @: let partial: u64 = am3:am2
    umaal am1, am2, a_hi, m_lo       @: let product_low: u64 = am1:am0
    umaal am2, am3, a_hi, m_hi       @: let product_high: u64 = am3:am2

    @ The k that will clear the low half.
    umull k_lo, k_hi, am0, i_lo      @: let partial: u64 = k_hi:k_lo
    mla   k_hi, am0, i_hi, k_hi      @: let partial: u64 = k_hi:k_lo
    mla   k_hi, am1, i_lo, k_hi      @: let quotient: u64 = k_hi:k_lo

    @ The whole of k*q.
    umull kq0, kq1, k_lo, q_lo       @: let partial: u64 = kq1:kq0
    umull kq2, kq3, k_lo, q_hi       @: let partial: u64 = kq3:kq2
    umaal kq1, kq2, k_hi, q_lo       @: let multiple: u64 = kq1:kq0
    umaal kq2, kq3, k_hi, q_hi       @: let multiple_high: u64 = kq3:kq2

    adds  am0, am0, kq0
    adcs  am1, am1, kq1              @: let sum_low: u64 = am1:am0 within 0 .. 0
    adcs.w am2, am2, kq2
    adc   am3, am3, kq3              @: let result: u64 = am3:am2 within 0 .. 2*((Q_HIGH << 32) + Q_LOW) - 1
    @: end modmul

    pop   {r4-r9, pc}
.size wide_modmul, . - wide_modmul
.ltorg
