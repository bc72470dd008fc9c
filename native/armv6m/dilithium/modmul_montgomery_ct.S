@ a*b mod q by Montgomery multiplication. Constant time.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b_montgomery,
@                          int32_t b_over_q);
@
@ |a| is at most 2^31 - 2^22 (montgomery.inc says why).
@ b_montgomery is b * 2^32 mod q, centred, and b_over_q is
@ that divided by q modulo 2^32.

.syntax unified
.thumb
.include "montgomery.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 within -MONTGOMERY_LIMIT .. MONTGOMERY_LIMIT secret
@: in  b_montgomery: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: in  b_over_q: i32 = r2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
dilithium_modmul:
    push  {r4, r5}

    @ An NTT skips this: it loads b in halves.
    @: begin split
    uxth  r3, r1                   @: let b_montgomery_low: u32 = r3
    asrs  r1, r1, #16              @: let b_montgomery_high: i32 = r1
    @: end split

    @          a   b/q bl  bh  h   t
    montgomery r0, r2, r3, r1, r4, r5

    pop   {r4, r5}
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
