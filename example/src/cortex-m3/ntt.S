@ void falcon_ntt(int16_t a[N]);
@
@ In place, from natural to bit-reversed order, one layer at a time.

#include "../params.h"
#include "../twiddles.inc"
#include "butterfly.inc"

.syntax unified
.thumb

poly      .req r0
at        .req r1
span      .req r2
top       .req r3
bottom    .req r4
scratch   .req r5
twiddle   .req r6
q         .req r7
q_inverse .req r8
table     .req r9
block_end .req r10
layer     .req r11
poly_end  .req r12

.text
.global falcon_ntt
.type falcon_ntt, %function

@: in  a: i16[N] = [r0] within -Q/2 .. Q/2 secret
@: out a: i16[N] = [r0] within -3*Q/2 .. 3*Q/2
falcon_ntt:
    push  {r4-r11}
    movw  q, #Q
    ldr   q_inverse, =Q_INVERSE
    ldr   table, =twiddles + 2
    add   poly_end, poly, #2*N
    mov   span, #N
    mov   layer, #0
1:  @: begin pass layer=layer
    mov   at, poly
2:  ldrsh twiddle, [table], #2
    add   block_end, at, span
3:  butterfly
    cmp   at, block_end
    bne   3b
    add   at, span
    cmp   at, poly_end
    bne   2b
    @: end pass
    add   layer, #1
    lsr   span, #1
    cmp   span, #1
    bne   1b
    pop   {r4-r11}
    bx    lr
.size falcon_ntt, . - falcon_ntt

.section .rodata
.balign 2
twiddles:
    twiddle_table
