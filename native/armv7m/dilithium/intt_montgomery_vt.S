@ Dilithium's inverse NTT with Montgomery multiplication, after GKS21. Variable time, so it leaks.
@
@ void dilithium_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order, and congruent to 2^32 times FIPS 204's Algorithm 42.
@ That factor cancels the 2^-32 that a Montgomery pointwise product leaves.
@
@ Gentleman-Sande butterflies undo the forward layers, last first. Each layer also doubles every value, so
@ the last one multiplies by 2^32/256 as well: its twiddle factor includes that, and its sums are scaled.
@
@ Nothing is reduced. A product is below 0.75 q and a sum or difference at most doubles, so after layer l
@ all values are within 2^(l+1) (q-1). The largest, 256 (q-1), is just below 2^31. Every output is a product.

.syntax unified
.thumb
.include "butterfly_montgomery_vt.inc"

@ Gentleman-Sande: (xi, xj) <- (xi + xj, w*(xi - xj)).
.macro butterfly layer, i, j, w
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE inverse=1
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle_montgomery: i32 = \w
    add.w x\i, x\i, x\j                             @: let top_out: i32 = x\i
    sub   x\j, x\i, x\j, lsl #1                     @: let difference: i32 = x\j
    montgomery_vt x\j, \w, modulus, neg_qinv, t0, t1
    @: let bottom_out: i32 = x\j
    @: end butterfly
.endm

@ The first layer mends each half of a block by its own factor, and the second joins the halves.
.macro four_butterflies
    butterfly LAYER, 0, 1, w0
    butterfly LAYER, 2, 3, w1
    butterfly LAYER+1, 0, 2, w2
    butterfly LAYER+1, 1, 3, w2
.endm

@ xi <- xi * 2^32/256 (mod q). No register is left for the constant, so it borrows k's.
.macro scale i
    @: begin scale index=(coefficients-a)/4+\i*STRIDE
    movw  t1, #SCALE_MONTGOMERY                     @: let b_montgomery: i32 = t1
    montgomery_vt x\i, t1, modulus, neg_qinv, t0, t1
    @: end scale
.endm

.macro two_layers step
    load_four
    four_butterflies
    store_four \step
.endm

.macro last_two_layers step
    load_four
    four_butterflies
    scale 0
    scale 1
    store_four \step
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -3*Q/4 .. 3*Q/4
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles
    load_constants

    @          group            layer layers stride
    block_pass two_layers,      0,    2,     1
    block_pass two_layers,      2,    2,     4
    block_pass two_layers,      4,    2,     16
    block_pass last_two_layers, 6,    2,     64

    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt
.ltorg

@ In flash, as GKS21 measured it.
.section .rodata.dilithium_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/intt_montgomery_vt.inc"
