@ Dilithium's inverse NTT with multiplication through a fraction. Constant time.
@
@ void dilithium_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order, and congruent to 2^32 times FIPS 204's Algorithm 42.
@
@ Like intt_barrett_ct.S, it is a cyclic inverse and then a twist. Gentleman-Sande butterflies would need no twist,
@ but their sums double, and every other layer would pass the multiplication's limit. The twist joins the last
@ pass, and since it multiplies every coefficient, the output is centred.

.syntax unified
.thumb
.include "butterfly_tuned.inc"

@ The first layer joins neighbours, and the second joins the two pairs.
@ `before` and `between` list the coefficients to reduce, as digits.
.macro first_layer first, before, between
    load_group \first
    for_each reduce, \before
    butterfly LAYER, 0, 1, w0
    butterfly LAYER, 2, 3, w0
    for_each reduce, \between
.endm

.macro group first, before, between
    first_layer \first, \before, \between
    butterfly LAYER+1, 0, 2, w1
    store_each 0, 2
    butterfly LAYER+1, 1, 3, w2, last=1
.endm

.macro butterfly_by_one layer, i, j
    begin_butterfly \layer, \i, \j
    @: let twiddle: i32 = 1
    add_and_subtract x\i, x\j
    @: end butterfly
.endm

@ In column 0, three of the four factors are 1.
.macro plain_group first, before, between
    load_group \first
    for_each reduce, \before
    butterfly_by_one LAYER, 0, 1
    butterfly_by_one LAYER, 2, 3
    for_each reduce, \between
    butterfly_by_one LAYER+1, 0, 2
    store_each 0, 2
    butterfly LAYER+1, 1, 3, w2, last=1
.endm

@ result <- xi times its own constant w.
.macro scale i, w, result
    @: begin scale index=(coefficients-a)/4+GROUP+\i*STRIDE
    @: let coefficient: i32 = x\i
    name_twiddle \w
    fraction_multiply x\i, \w, \w\()_tail, t
    asr   \result, t, #9                            @: let result: i32 = \result
    @: end scale
.endm

.macro twisted_group first, before, between
    first_layer \first, \before, \between
    butterfly LAYER+1, 0, 2, w1
    butterfly LAYER+1, 1, 3, w2
    load_twiddles
    scale 0, w0, x0
    scale 1, w1, x1
    scale 2, w2, x2
    ldm   twiddles!, {w0, w0_tail}                  @: let twiddles: u32 = twiddles
    name_factor w0
    store_each 0, 1, 2
    scale 3, w0, t
    hold  t, 4*(GROUP+3*STRIDE)
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -(Q/2) .. Q/2
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    movw  twiddles, #:lower16:intt_twiddles
    movt  twiddles, #:upper16:intt_twiddles         @: let twiddles: u32 = twiddles
.include "tables/intt_tuned_passes.inc"
    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt

.section .rodata.dilithium_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/intt_tuned.inc"
