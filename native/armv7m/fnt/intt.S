@ The inverse of the Fermat number transform modulo 257, after hks24. Constant time.
@
@ void fnt257_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order. The results are centred, so a product whose coefficients
@ are at most 128 in size comes out as the exact integers.
@
@ Four layers of Gentleman-Sande butterflies undo forward layers 6 to 3. A product is folded and a sum or
@ difference at most doubles, so sizes stay within 16 * 2^19 = 2^23. The last sums are folded too.
@
@ What is left to undo is a cyclic transform of eight values, of which the i-th was first multiplied by 2^i.
@ Its inverse has Cooley-Tukey butterflies with the factors 1, 1/4 = -64, 1/16 = -16 and 1/64 = -4. Then
@ value i is multiplied by 2^-i, and by 1/128 for the seven doublings: together 2^(9-i), where 2^8 = -1.
@
@ Value 5 grows most. It starts from differences of folded values, which are within 6 * 2^14, and these are
@ multiplied by at most (1 + 16)(1 + 64) * 16. That gives 26520 * 2^16, which is below PLANTARD_LIMIT.

.syntax unified
.thumb
.include "butterflies.inc"

zero     .req r1    @ in the last pass, which neither folds nor loads twiddle factors
neg_qinv .req r2
rounding .req r3

@ Gentleman-Sande: (xi, xj) <- (xi + xj, w*(xi - xj)).
.macro butterfly layer, i, j, w
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE inverse=1 modulus=Q
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \w
    add.w x\i, x\i, x\j                             @: let top_out: i32 = x\i
    sub   x\j, x\i, x\j, lsl #1                     @: let difference: i32 = x\j
    multiply_and_fold x\j, \w, t                    @: let bottom_out: i32 = x\j
    @: end butterfly
.endm

@ The first layer mends each half of a block by its own factor, and the second joins the halves.
.macro two_layers step
    load_four
    butterfly LAYER, 0, 1, w0
    butterfly LAYER, 2, 3, w1
    butterfly LAYER+1, 0, 2, w2
    butterfly LAYER+1, 1, 3, w2
  .if LAYER == 2
    reduce_with fold, 0, 1
  .endif
    store_four \step
.endm

@ xi <- xi * sign * 2^shift (mod q), centred.
.macro scale i, shift, sign=1
    @: begin scale index=(coefficients-a)/4+\i*STRIDE
    @: let coefficient: i32 = x\i
    @: let twiddle: i32 = \sign * (1 << \shift)
    @: begin modmul
  .if \sign > 0
    lsl   x\i, x\i, #\shift
  .else
    sub   x\i, zero, x\i, lsl #\shift
  .endif
    @: let product: i32 = x\i within -PLANTARD_LIMIT .. PLANTARD_LIMIT
    plantard_reduce x\i, neg_qinv, rounding
    @: end modmul
    @: end scale
.endm

.macro last_three_layers
    cyclic_inverse_of_eight 4

    @     i  shift sign
    scale 0, 1,    -1
    scale 1, 0,    -1
  .irp i, 2, 3, 4, 5, 6, 7
    scale \i, (9-\i)
  .endr
.endm

.section .text.fnt257_intt, "ax", %progbits
.balign 4
.global fnt257_intt
.type fnt257_intt, %function

@: in  a: i32[256] = [r0] within -(1 << 19) .. 1 << 19 secret
@: out a: i32[256] = [r0] within -(Q/2) .. Q/2
fnt257_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles

    @          group       layer layers stride
    block_pass two_layers, 0,    2,     2
    block_pass two_layers, 2,    2,     8

    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
    mov   rounding, #PLANTARD_ROUNDING
    mov   zero, #0                                  @: let zero: i32 = zero
    pass_of_eights last_three_layers, 4

    pop   {r4-r11, pc}
.size fnt257_intt, . - fnt257_intt
.ltorg

@ In RAM, as hks24 measured it.
.section .data.fnt257_intt_twiddles, "aw", %progbits
.balign 4
intt_twiddles:
.include "tables/intt.inc"
