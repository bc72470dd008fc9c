@ An NTT for ML-KEM on the Cortex-M4, with a name and arguments of its own. It takes one layer at a time.
@
@ void my_ntt(int16_t a[256], const int32_t twiddles[127]);
@
@ Entry k - 1 of the table is 17^e in Plantard's form, where e is k with its seven bits reversed.

.syntax unified
.thumb
.equ Q, 3329

.text
.global my_ntt
.type my_ntt, %function
my_ntt:
    push  {r4-r10, lr}
    movw  r8, #Q
    movw  r9, #8*Q                  @ Plantard's rounding
    add   r10, r0, #512
    mov   r2, #256                  @ bytes from the top of a butterfly to its bottom
next_layer:
    sub   r0, r10, #512
next_block:
    ldr   r3, [r1], #4
    add   r4, r0, r2
next_butterfly:
    ldrsh r5, [r0]
    ldrsh r6, [r0, r2]
    smulwb r6, r3, r6
    smlabb r6, r6, r8, r9           @ the top half is the centred product
    sub   r7, r5, r6, asr #16
    add   r5, r5, r6, asr #16
    strh  r7, [r0, r2]
    strh  r5, [r0], #2
    cmp   r0, r4
    bne   next_butterfly
    add   r0, r2
    cmp   r0, r10
    bne   next_block
    lsrs  r2, #1
    cmp   r2, #2
    bne   next_layer
    pop   {r4-r10, pc}

.section .rodata
.balign 4
.global my_twiddles
my_twiddles:
.set K, 1
.rept 127
    .set W, 1
  .irp bit, 0, 1, 2, 3, 4, 5, 6
    .set W, W * W * (1 + 16 * ((K >> \bit) & 1)) % Q
  .endr
    .word ((W * (Q - (1 << 32) % Q) % Q) * 1806234369) & 0xffffffff     @ (-2^32 w mod q) / q mod 2^32
    .set K, K + 1
.endr
