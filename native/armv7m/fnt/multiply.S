@ A product modulo x^256 + 1 and 257, through the Fermat number transform. Constant time.
@
@ void polymul_multiply(int32_t c[256], int32_t a[256], int32_t b[256]);
@
@ a and b are left transformed. Each stage takes all that the one before can return.

.syntax unified
.thumb

.section .text.polymul_multiply, "ax", %progbits
.balign 4
.global polymul_multiply
.type polymul_multiply, %function

@: in  a: i32[256] = [r1] within -4096 .. 4096 secret
@: in  b: i32[256] = [r2] within -4096 .. 4096 secret
@: out c: i32[256] = [r0] within -128 .. 128
@: out a: i32[256] = [r1]
@: out b: i32[256] = [r2]
polymul_multiply:
    push  {r0-r2, lr}                               @ c, a and b wait on the stack

    @: begin forward_reused
    mov   r0, r1
    bl    fnt257_ntt
    @: end forward_reused

    @: begin forward
    ldr   r0, [sp, #8]
    bl    fnt257_ntt
    @: end forward

    @: begin basemul
    ldm   sp, {r0-r2}
    bl    fnt257_basemul
    @: end basemul

    @: begin inverse
    ldr   r0, [sp]
    bl    fnt257_intt
    @: end inverse

    pop   {r0-r2, pc}
.size polymul_multiply, . - polymul_multiply
