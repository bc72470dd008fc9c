@ a*b mod q by Montgomery multiplication. Constant time on the
@ Cortex-M4: these are the three instructions that leak on the
@ Cortex-M3, but here a long product always takes one cycle.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b_montgomery);
@
@ a is any int32, and b_montgomery is b * 2^32 mod q, centred.

.syntax unified
.thumb
.include "montgomery.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 secret
@: in  b_montgomery: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
dilithium_modmul:
    ldr   r2, =Q                   @: let q: i32 = r2
    ldr   r3, =NEG_Q_INVERSE       @: let neg_q_inverse: i32 = r3
    @             a   b   q  -1/q lo   k
    montgomery_vt r0, r1, r2, r3, r12, r1
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
.ltorg
