@ The Fermat number transform modulo 257, after hks24. Constant time.
@
@ void fnt257_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order. The root of unity, 27, has order 256, so there are seven
@ layers and they leave 128 residues of two coefficients each. As 27^16 = 2, layers 0 to 2 only shift.
@
@ Those three multiply a size by at most (1 + 16)(1 + 64)(1 + 128) = 142545, which keeps it below 2^30, and
@ then all values are folded. Each later layer adds a folded product, so sizes stay within
@ 5 * FOLDED_HIGH = 1600 * 256. A last fold, by bytes, leaves at most 1600 + 256.

.syntax unified
.thumb
.include "butterflies.inc"

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj).
.macro butterfly layer, i, j, w
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE modulus=Q
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \w
    multiply_and_fold x\j, \w, t
    add_and_subtract x\i, x\j
    @: end butterfly
.endm

@ The first layer splits a block in two, and the second splits each half by its own factor.
.macro two_layers step
    load_four
    butterfly LAYER, 0, 2, w0
    butterfly LAYER, 1, 3, w0
    butterfly LAYER+1, 0, 1, w1
    butterfly LAYER+1, 2, 3, w2
  .if LAYER == 5
    reduce_with fold_byte, 0, 1, 2, 3
  .endif
    store_four \step
.endm

.section .text.fnt257_ntt, "ax", %progbits
.balign 4
.global fnt257_ntt
.type fnt257_ntt, %function

@: in  a: i32[256] = [r0] within -4096 .. 4096 secret
@: out a: i32[256] = [r0] within -TRANSFORMED_BOUND .. TRANSFORMED_BOUND
fnt257_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =ntt_twiddles                   @: let twiddles: u32 = twiddles

    pass_of_eights first_three_layers, 0
    @          group       layer layers stride
    block_pass two_layers, 3,    2,     8
    block_pass two_layers, 5,    2,     2

    pop   {r4-r11, pc}
.size fnt257_ntt, . - fnt257_ntt
.ltorg

@ In RAM, as hks24 measured it.
.section .data.fnt257_ntt_twiddles, "aw", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt.inc"
