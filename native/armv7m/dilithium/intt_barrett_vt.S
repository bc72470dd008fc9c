@ Dilithium's inverse NTT with floor Barrett multiplication, after hks23. Variable time, so it leaks.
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
@ Nothing is reduced. The first two layers at most double a size and the others add at most 1.25 q, which
@ gives 4 q + 6 * 1.25 q = 11.5 q. Every output is a product of the twist, and has floor Barrett's range.

.syntax unified
.thumb
.include "butterfly_barrett_vt.inc"

@ In layers 0 and 1, three factors of the four are 1.
.macro first_two_layers step
    load_four
    plain_butterfly 0, 0, 1
    plain_butterfly 0, 2, 3
    plain_butterfly 1, 0, 2
    load_v 2
    butterfly 1, 1, 3, v, v_scaled
    store_four \step
.endm

@ In the first layer the group lies in one column of two blocks; in the second, in two columns of one.
.macro two_layers step
    load_four
    butterfly LAYER, 0, 1, u, u_scaled
    butterfly LAYER, 2, 3, u, u_scaled
    load_v 1
    butterfly LAYER+1, 0, 2, v, v_scaled
    load_v 2
    butterfly LAYER+1, 1, 3, v, v_scaled
    store_four \step
.endm

@ Multiplies one coefficient by its own constant.
.macro twist_one
    @: begin scale index=(coefficients-a)/4
    ldrd  v, v_scaled, [twiddles], #8               @: let twiddle: i32 = v
                                                    @: let b_scaled: i32 = v_scaled
                                                    @: let twiddles: u32 = twiddles
    ldr   x0, [coefficients]                        @: let coefficient: i32 = x0
    barrett_floor x0, v, v_scaled, modulus, t0, t1
    store_and_advance x0, 1
    @: end scale
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -Q/4 .. 5*Q/4
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles
    ldr.w modulus, =Q                               @: let q: i32 = modulus

    @           group             layer layers
    column_pass first_two_layers, 0,    2
    column_pass two_layers,       2,    2
    column_pass two_layers,       4,    2
    column_pass two_layers,       6,    2

    @: begin twist
    ldr   twiddles, =intt_twist                     @: let twiddles: u32 = twiddles
    mov   counter, #256                             @: let counter: u32 = counter
1:  twist_one
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    @: end twist

    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt
.ltorg

@ In RAM, as hks23 measured them.
.section .data.dilithium_intt_twiddles, "aw", %progbits
.balign 4
intt_twiddles:
.include "tables/intt_barrett_vt.inc"

.section .data.dilithium_intt_twist, "aw", %progbits
.balign 4
intt_twist:
.include "tables/twist_barrett.inc"
