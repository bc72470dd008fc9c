@ What all versions of the permutation share around their rounds. All take constant time.
@
@ void keccak_permute(uint32_t state[50]);
@
@ On entry and on return, state[2 * (x + 5y)] holds the even bits of lane (x, y) and the next word its odd bits.

.syntax unified
.thumb
.include "round.inc"

.section .rodata.keccak_round_constants, "a", %progbits
.balign 4
round_constants:
.include "round_constants.inc"

.macro begin_permutation
    .section .text.keccak_permute, "ax", %progbits
    .balign 4
    .global keccak_permute
    .type keccak_permute, %function

@: in  words: u32[50] = [r0] secret
@: out words: u32[50] = [r0]
keccak_permute:
    push  {r4-r11, lr}
  .if !UNROLLED
    movw  b0, #:lower16:round_constants
    movt  b0, #:upper16:round_constants
  .endif
    movs  b1, #0
    sub   sp, #FRAME_BYTES
    strd  b0, b1, [sp, #CONSTANTS]
.endm

@ Leaves the index of the next round in b1.
.macro next_four_rounds
    ldrd  b0, b1, [sp, #CONSTANTS]
    adds  b0, #4 * 8
    adds  b1, #4
    strd  b0, b1, [sp, #CONSTANTS]
    finish_store
.endm

.macro repeat_until_24_rounds label
    next_four_rounds
    cmp.w b1, #24
    bne   \label
.endm

.macro end_permutation
    finish_store
    add   sp, #FRAME_BYTES
    pop   {r4-r11, pc}
    .size keccak_permute, . - keccak_permute
.endm
