@ Dilithium's inverse NTT with Montgomery multiplication, after AHKS22. Constant time on the Cortex-M4.
@
@ void dilithium_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order, and congruent to 2^32 times FIPS 204's Algorithm 42.
@ That factor cancels the 2^-32 that a Montgomery pointwise product leaves.
@
@ It is a cyclic transform with Cooley-Tukey butterflies, and then a twist: coefficient i is multiplied by
@ 1753^-i * 2^32/256. All blocks of a layer use the same factors, so a run takes one group from each block.
@
@ Nothing is reduced. The first pass can make a value eight times as large, and each later layer adds at most
@ 0.75 q. So sizes stay within 8 * 31 q + 5 * 0.75 q, which is below 2^31. Every output is a product.

.syntax unified
.thumb
.include "m4_butterfly_montgomery.inc"

@ Multiplies xi by its own factor, which is then spent, so its register can take k.
.macro twist i, w
    @: begin scale index=(coefficients-a)/4+\i*STRIDE
    @: let twiddle_montgomery: i32 = \w
    montgomery_vt x\i, \w, modulus, neg_qinv, t1, \w
    @: end scale
.endm

.macro last_two_joins step
    load_four
    butterfly LAYER,   0, 1, w0, t0, t1
    butterfly LAYER,   2, 3, w0, t0, t1
    butterfly LAYER+1, 0, 2, w1, t0, t1
    butterfly LAYER+1, 1, 3, w2, t0, t1

    @: begin twist
    ldm   twiddles!, {w0, w1, w2, t0}               @: let twiddles: u32 = twiddles
    twist 0, w0
    twist 1, w1
    twist 2, w2
    twist 3, t0
    @: end twist
    store_four \step
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -31*Q .. 31*Q secret
@: out a: i32[256] = [r0] within -3*Q/4 .. 3*Q/4
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles
    load_constants

    first_pass  first_three_joins, last_factor=2, stride=1, step=8
    second_pass three_joins, stride=8, run_step=1, step=64
    column_pass last_two_joins, layer=6, layers=2

    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt
.ltorg

.section .rodata.dilithium_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/m4_intt_montgomery.inc"
