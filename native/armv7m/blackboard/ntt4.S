@ The 4-point NTT over x^4 + 1, modulo 17. Constant time.
@
@ void blackboard_ntt4(int32_t a[4]);
@
@ In place. Modulo 17,
@
@     x^4 + 1 = (x^2 - 4)(x^2 + 4)
@             = (x - 2)(x + 2)(x - 8)(x + 8),
@
@ and the results are congruent to a(2), a(-2), a(8), a(-8).

.syntax unified
.thumb
.include "ntt.inc"

.section .text.blackboard_ntt4, "ax", %progbits
.balign 4
.global blackboard_ntt4
.type blackboard_ntt4, %function

@: in  a: i32[4] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[4] = [r0] within -(Q-1)-2*(Q/2) .. Q-1+2*(Q/2)
blackboard_ntt4:
    push  {r4-r7, lr}              @: let coefficients: u32 = coefficients
    movs  modulus, #Q              @: let q: i32 = modulus

    @: begin pass layer=0 layers=2
    @          layer first u   v0  v1
    two_layers 0,    0,    W2, W1, W3
    @: end pass

    pop   {r4-r7, pc}
.size blackboard_ntt4, . - blackboard_ntt4
