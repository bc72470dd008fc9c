@ The Fermat number transform modulo 257, after AHKS22. Constant time on the Cortex-M4.
@
@ void fnt257_ntt(int32_t a[256]);
@
@ It is the transform of ntt.S. But the results are centred and packed as 256 halfwords at the start of the
@ array, because the base product takes two of them at a time.
@
@ Layers 0 to 2 only shift, and their results are folded. Layers 3 and 4 take those to at most
@ 129^2 * FOLDED_HIGH, which is below 1.4 * 10^9. Layers 5 and 6 centre whatever they will multiply, and so
@ add less than 2^22.

.syntax unified
.thumb
.include "m4_butterflies.inc"
.include "../m4_layers.inc"

modulus  .req r2    @ in the last pass, where t holds the twiddle factor
neg_qinv .req r3
packed   .req lr

@ The first layer splits a block in two, and the second splits each half by its own factor.
.macro two_layers step
    load_four
    butterfly LAYER, 0, 2, w0
    butterfly LAYER, 1, 3, w0
    butterfly LAYER+1, 0, 1, w1
    butterfly LAYER+1, 2, 3, w2
    store_four \step
.endm

.macro next_twiddle
    ldr   t, [twiddles], #4                         @: let twiddle: i32 = t
.endm

@ A whole block of eight. It is loaded before any of it is stored, so the results overwrite nothing unread.
.macro last_two_layers
  load_eight
    centre 2, 3, 4, 5, 6, 7

    next_twiddle
    butterfly 5, 0, 4, t
    butterfly 5, 1, 5, t
    butterfly 5, 2, 6, t
    butterfly 5, 3, 7, t
    next_twiddle
    butterfly 6, 0, 2, t
    butterfly 6, 1, 3, t
    next_twiddle
    butterfly 6, 4, 6, t
    butterfly 6, 5, 7, t

    centre 0, 1, 2, 3, 4, 5, 6, 7
    advance 8
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    strh  x\i, [packed], #2
  .endr
.endm

.section .text.fnt257_ntt, "ax", %progbits
.balign 4
.global fnt257_ntt
.type fnt257_ntt, %function

@: in  a: i32[256] = [r0] within -4096 .. 4096 secret
@: out a: i16[256] = [r0] within -(Q/2) .. Q/2
fnt257_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =ntt_twiddles                   @: let twiddles: u32 = twiddles

    pass_of_eights first_three_layers, 0
    block_pass two_layers, layer=3, layers=2, stride=8

    .set STRIDE, 1
    @: begin pass layer=5 layers=2
    load_constants
    mov.w packed, coefficients
    begin_loop 1024
  .rept 2
    last_two_layers
  .endr
    end_loop
    @: end pass

    pop   {r4-r11, pc}
.size fnt257_ntt, . - fnt257_ntt
.ltorg

.section .rodata.fnt257_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt.inc"
