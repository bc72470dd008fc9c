@ The 8-point NTT over x^8 - 1, modulo 17. Constant time.
@
@ void blackboard_ntt8(int32_t a[8]);
@
@ In place. The first layer splits x^8 - 1 into x^4 - 1 and
@ x^4 + 1, so the lower half goes on as ntt4.S does. The
@ results are congruent to a's values at 1, -1, 4, -4, 2, -2,
@ 8 and -8. A product by 1 is made like any other.

.syntax unified
.thumb
.include "ntt.inc"

@ One layer on two coefficients that lie four apart.
.macro one_layer first, factor
    .set FIRST, \first
    .set STRIDE, 4
    load  0, 1
    butterfly 0, 0, 1, \factor
    store 0, 1
.endm

.section .text.blackboard_ntt8, "ax", %progbits
.balign 4
.global blackboard_ntt8
.type blackboard_ntt8, %function

@: in  a: i32[8] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[8] = [r0] within -(Q-1)-3*(Q/2) .. Q-1+3*(Q/2)
blackboard_ntt8:
    push  {r4-r7, lr}              @: let coefficients: u32 = coefficients
    movs  modulus, #Q              @: let q: i32 = modulus

    @: begin pass layer=0 layers=1
    one_layer 0, W0
    one_layer 1, W0
    one_layer 2, W0
    one_layer 3, W0
    @: end pass

    @: begin pass layer=1 layers=2
    @          layer first u   v0  v1
    two_layers 1,    0,    W0, W0, W2
    two_layers 1,    4,    W2, W1, W3
    @: end pass

    pop   {r4-r7, pc}
.size blackboard_ntt8, . - blackboard_ntt8
