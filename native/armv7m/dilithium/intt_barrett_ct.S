@ Dilithium's inverse NTT with approximate Barrett multiplication, after hks23. Constant time.
@
@ void dilithium_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order, and congruent to 2^32 times FIPS 204's Algorithm 42.
@ That factor cancels the 2^-32 that a Montgomery pointwise product leaves.
@
@ With z = 1753, the NTT of a is the cyclic transform of the twisted coefficients a[i] * z^i. So eight layers
@ of a cyclic inverse come first, and then a pass that multiplies coefficient i by z^-i * 2^32/256.
@ The cyclic inverse has Cooley-Tukey butterflies, under which values grow slowly, and many of its factors
@ are 1: in layer l, column j of every block takes z^(-256 j / 2^l).
@
@ A butterfly that multiplies adds at most 3.25 q to a size, and one that does not doubles it. After three
@ layers the worst is 2 q + 2 * 3.25 q = 8.5 q. Sums that were never multiplied are reduced after layers 2
@ and 5, so the other five layers bring the worst to 8.5 q + 5 * 3.25 q < 25 q. The twist ends by reducing.

.syntax unified
.thumb
.include "butterfly_barrett_ct.inc"
.include "reduce.inc"

@ A group of eight has four registers. Its second half takes them in another order, so that x4 and x6 can
@ stay while x0 and x2 come back.
x4 .req r9
x5 .req r8
x6 .req r11
x7 .req r10

@ For |xi| <= 8 q, the result is within 2^22 + 8191 * 8, which is below 0.51 q.
.macro reduce i
    @: begin reduce index=(coefficients-a)/4+\i*STRIDE
    subtract_nearest_multiple x\i, modulus, t0, 51*Q/100
    @: end reduce
.endm

@ Cooley-Tukey in registers: (xi, xj) <- (xi + w*xj, xi - w*xj).
.macro register_butterfly layer, i, j
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = w
    barrett_approx x\j, w, w_low, w_high, modulus, t0, t1, t2
    add_and_subtract x\i, x\j
    @: end butterfly
.endm

@ The first two layers on half of a group of eight.
.macro half_of_eight i, j, k, l
    load  \i
    load  \j
    load  \k
    load  \l
    plain_butterfly LAYER, \i, \j
    plain_butterfly LAYER, \k, \l
    plain_butterfly LAYER+1, \i, \k
  .if LAYER == 0
    register_butterfly LAYER+1, \j, \l
  .endif
.endm

@ Of three layers on eight coefficients, does the seven butterflies whose factor is 1. In layers 0 to 2 it
@ also does the three whose factor is the fourth root of unity, which waits in w.
.macro group_of_eight
    half_of_eight 0, 1, 2, 3
    store_four 0
    half_of_eight 4, 5, 6, 7
    store 5
    store 7
    load  0
    load  2
    plain_butterfly LAYER+2, 0, 4
  .if LAYER == 0
    register_butterfly LAYER+2, 2, 6
  .endif
    reduce 0
    reduce 4
    store 2
    store 4
    store 6
    store_and_advance x0, 8*STRIDE
.endm

.macro pass_of_eights layer
    .set LAYER, \layer
    .set STRIDE, 1 << \layer
    @: begin pass layer=\layer layers=3
    mov   counter, #256 / (8*STRIDE)                @: let counter: u32 = counter
1:  group_of_eight
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    advance -256
    @: end pass
.endm

@ Multiplies one coefficient by its own constant.
.macro twist_one step
    @: begin scale index=(coefficients-a)/4
    @: let twiddle: i32 = w
    ldr   x0, [coefficients]                        @: let coefficient: i32 = x0
    barrett_approx x0, w, w_low, w_high, modulus, t0, t1, t2
    reduce 0
    store_and_advance x0, \step
    @: end scale
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -51*Q/100 .. 51*Q/100
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles
    ldr.w modulus, =Q                               @: let q: i32 = modulus

    @ Layers 0 to 2, and then the two columns of layer 2 whose factors are eighth roots of unity.
    load_twiddles
    pass_of_eights 0
    @           group      layer layers first every
    column_pass butterfly, 2,    1,     1,    2

    @ Column 0 of layers 3 to 5, where the factor is 1, and then their other columns.
    pass_of_eights 3
    column_pass butterfly, 3,    1,     1
    column_pass butterfly, 4,    1,     1
    column_pass butterfly, 5,    1,     1

    @ Only three butterflies here have the factor 1, and they are multiplied like the rest.
    column_pass butterfly, 6,    1
    column_pass butterfly, 7,    1

    @: begin twist
    ldr   twiddles, =intt_twist                     @: let twiddles: u32 = twiddles
    @    group      runs run_step length step
    walk twist_one, 256, 1,       1,     1
    @: end twist

    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt
.ltorg

@ In RAM, as hks23 measured them.
.section .data.dilithium_intt_twiddles, "aw", %progbits
.balign 4
intt_twiddles:
.include "tables/intt_barrett_ct.inc"

.section .data.dilithium_intt_twist, "aw", %progbits
.balign 4
intt_twist:
.include "tables/twist_barrett.inc"
