@ Brings every coefficient close to zero, modulo Dilithium's q. Constant time.
@
@ void dilithium_reduce(int32_t a[256]);
@
@ Sums of products need this before an inverse transform, which takes sizes below q.
@
@ Within the input's range, adding 2^22 cannot overflow and at most 255 q is taken away.
@ So the output is within 2^22 + 8191 * 255, which is below 0.75 q.

.syntax unified
.thumb
.include "constants.inc"
.include "reduce.inc"
.include "sweep.inc"

coefficients .req r0
modulus      .req r1
x            .req r2
t            .req r3

.macro reduce_one offset
    @: begin reduce index=(coefficients+\offset-a)/4
    ldr.w x, [coefficients, #\offset]               @: let coefficient: i32 = x
    subtract_nearest_multiple x, modulus, t, 3*Q/4
    str.w x, [coefficients, #\offset]
    @: end reduce
.endm

.section .text.dilithium_reduce, "ax", %progbits
.balign 4
.global dilithium_reduce
.type dilithium_reduce, %function

@: in  a: i32[256] = [r0] within -255*Q .. 255*Q secret
@: out a: i32[256] = [r0] within -3*Q/4 .. 3*Q/4
dilithium_reduce:
    push.w {r4, lr}                                 @: let coefficients: u32 = coefficients
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    sweep reduce_one, 8, coefficients
    pop   {r4, pc}
.size dilithium_reduce, . - dilithium_reduce
.ltorg
