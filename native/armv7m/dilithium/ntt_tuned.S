@ Dilithium's NTT with multiplication through a fraction. Constant time.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Both results of a butterfly take their size from its top. So a bottom that would be too large in layer l can be
@ mended three layers earlier, where one top stands for eight of them. a[0] is a top in every layer and is never
@ reduced, so the output is within q + 8 * q/2 = 5 q.

.syntax unified
.thumb
.include "butterfly_tuned.inc"

@ The first layer splits a block in two, and the second splits each half by its own factor.
@ `before` and `between` list the coefficients to reduce, as digits.
.macro group first, before, between
    load_group \first
    for_each reduce, \before
    butterfly LAYER, 0, 2, w0
    butterfly LAYER, 1, 3, w0
    for_each reduce, \between
    butterfly LAYER+1, 0, 1, w1
    store_each 0, 1
    butterfly LAYER+1, 2, 3, w2, last=1
.endm

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -5*Q .. 5*Q
dilithium_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    movw  twiddles, #:lower16:ntt_twiddles
    movt  twiddles, #:upper16:ntt_twiddles          @: let twiddles: u32 = twiddles
.include "tables/ntt_tuned_passes.inc"
    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt

.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_tuned.inc"
