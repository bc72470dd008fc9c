@ Dilithium's NTT with Montgomery multiplication, after AHKS22. Constant time on the Cortex-M4.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 0.75 q to a coefficient's size, so the output is within
@ q + 8 * 0.75 q = 7 q, which is below 2^26.

.syntax unified
.thumb
.include "m4_butterfly_montgomery.inc"

@ The first layer splits a block in two, and the second splits each half by its own factor.
.macro two_splits step
    load_four
    butterfly LAYER,   0, 2, w0, t0, t1
    butterfly LAYER,   1, 3, w0, t0, t1
    butterfly LAYER+1, 0, 1, w1, t0, t1
    butterfly LAYER+1, 2, 3, w2, t0, t1
    store_four \step
.endm

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -7*Q .. 7*Q
dilithium_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =ntt_twiddles                   @: let twiddles: u32 = twiddles
    load_constants

    first_pass  three_splits, last_factor=6, stride=32, step=1
    second_pass three_splits, stride=4, run_step=32, step=1
    block_pass  two_splits, layer=6, layers=2, stride=1

    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt
.ltorg

.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/m4_ntt_montgomery.inc"
