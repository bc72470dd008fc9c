@ a*b mod q by Montgomery multiplication. Constant time.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b_montgomery);
@
@ |a| is at most 2^31 - 2^22 (montgomery.inc says why), and
@ b_montgomery is b * 2^32 mod q, centred.

.syntax unified
.thumb
.include "montgomery.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 within -MONTGOMERY_LIMIT .. MONTGOMERY_LIMIT secret
@: in  b_montgomery: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
dilithium_modmul:
    push  {r4-r6}
    ldr   r6, =NEG_Q_INVERSE       @: let neg_q_inverse: i32 = r6
    movw  r4, #Q & 0xffff          @: let q_low: u32 = r4
    movw  r5, #Q >> 16             @: let q_high: i32 = r5

    @ A forward NTT skips this: it loads both in halves.
    @: begin split
    ubfx  r2, r0, #0, #16          @: let a_low: u32 = r2
    asr   r0, r0, #16              @: let a_high: i32 = r0
    ubfx  r3, r1, #0, #16          @: let b_montgomery_low: u32 = r3
    asr   r1, r1, #16              @: let b_montgomery_high: i32 = r1
    @: end split

    @             al  ah  bl  bh  ql  qh -1/q kl  kh  t
    montgomery_ct r2, r0, r3, r1, r4, r5, r6, r3, r1, r12

    pop   {r4-r6}
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
.ltorg
