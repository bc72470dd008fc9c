@ What the whole products share. Each is a series of calls to the four maps, in regions that say what a call is for.

.include "layout.inc"

.macro stage region, function
    @: begin \region
    bl    \function
    @: end \region
.endm

@ The body of a function (product, reused, others) that multiplies one polynomial by each of `count` others.
@ The stack holds the vectors, which BiHom overwrites with its products, and above them the matrices.
.macro multiply_each count
    push  {r4-r6, lr}
    sub   sp, sp, #VECTOR_BYTES + MATRIX_BYTES
    mov   r4, r0
    mov   r5, r2
    movs  r6, #\count                               @: let counter: u32 = r6

    add   r0, sp, #VECTOR_BYTES
    stage forward_reused, nussbaumer_hom_m

1:  mov   r0, sp
    mov   r1, r5
    stage forward, nussbaumer_hom_v

    mov   r0, sp
    add   r1, sp, #VECTOR_BYTES
    mov   r2, sp
    stage basemul, nussbaumer_bihom

    mov   r0, r4
    mov   r1, sp
    stage inverse, nussbaumer_hom_i

    add   r4, r4, #4*256
    add   r5, r5, #4*256
    subs  r6, r6, #1                                @: let counter: u32 = r6
    bne   1b

    add   sp, sp, #VECTOR_BYTES + MATRIX_BYTES
    pop   {r4-r6, pc}
.endm
