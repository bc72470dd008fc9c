@ void poly_reduce(int32_t a[256]);
@
@ Takes k*q from each coefficient a, where k = round(a / 2^23). In place, and in constant time.
@
@ a - k*2^23 is within 2^22, and k*q falls short of k*2^23 by k*(2^13 - 1). For |a| <= 2^30, |k| <= 2^7,
@ so the result is within 2^22 + 2^20.

.syntax unified
.thumb
.include "constants.inc"

.text
.global poly_reduce
.type poly_reduce, %function

@: in  a: i32[256] = [r0] within -(1<<30) .. 1<<30 secret
@: out a: i32[256] = [r0] within -(5<<20) .. 5<<20
poly_reduce:
    ldr   r12, =Q
    add   r1, r0, #4*N
1:  ldr   r2, [r0]
    add   r3, r2, #1<<22
    asrs  r3, r3, #23
    mls   r2, r3, r12, r2
    str   r2, [r0], #4
    cmp   r0, r1
    bne   1b
    bx    lr
.size poly_reduce, . - poly_reduce
