@ Dilithium's NTT with standard Barrett multiplication. Constant time on the Cortex-M4.
@ It has the passes of the Montgomery transform and butterflies as fast, but each factor is two words.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 0.75 q to a coefficient's size, so the output is within
@ q + 8 * 0.75 q = 7 q, which is below 2^26.

.syntax unified
.thumb
.include "m4_barrett.inc"
.include "passes.inc"
.include "m4_passes.inc"

modulus  .req r1
w        .req r2    @ the current factor
w_scaled .req r3    @ round(w * 2^32 / q)
v        .req r4    @ a second factor and a spare register, in the pass of two layers
v_scaled .req r5
t0       .req r6

@ A d register is two s registers, and so holds both words of a factor.
.macro fetch_twiddles last
    vldm  twiddles!, {d0-d\last}                    @: let twiddles: u32 = twiddles
.endm

.macro use_twiddle n
    vmov  w, w_scaled, d\n                          @: let twiddle: i32 = w
                                                    @: let b_scaled: i32 = w_scaled
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj). Clobbers h.
.macro butterfly layer, i, j, w=w, w_scaled=w_scaled, h=t
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \w
    barrett_rounded x\j, \w, \w_scaled, modulus, \h
    add_and_subtract x\i, x\j
    @: end butterfly
.endm

@ There are registers for two of a group's three factors.
.macro load_twiddles
    ldm   twiddles!, {w, w_scaled, v, v_scaled}     @: let twiddle: i32 = w
                                                    @: let b_scaled: i32 = w_scaled
                                                    @: let twiddle: i32 = v
                                                    @: let b_scaled: i32 = v_scaled
.endm

@ The first layer splits a block in two, and the second splits each half by its own factor.
.macro two_splits step
    load_four
    butterfly LAYER,   0, 2, w, w_scaled, t0
    butterfly LAYER,   1, 3, w, w_scaled, t0
    butterfly LAYER+1, 0, 1, v, v_scaled, t0
    ldrd  v, v_scaled, [twiddles], #8               @: let twiddle: i32 = v
                                                    @: let b_scaled: i32 = v_scaled
    butterfly LAYER+1, 2, 3, v, v_scaled, t0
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
    ldr.w modulus, =Q                               @: let q: i32 = modulus

    first_pass  three_splits, last_factor=6, stride=32, step=1
    second_pass three_splits, stride=4, run_step=32, step=1
    block_pass  two_splits, layer=6, layers=2, stride=1

    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt
.ltorg

.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/m4_ntt_barrett.inc"
