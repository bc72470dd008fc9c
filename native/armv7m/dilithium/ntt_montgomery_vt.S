@ Dilithium's NTT with Montgomery multiplication, after GKS21. Variable time, so it leaks.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 0.75 q to a coefficient's size, so the output is within
@ q + 8 * 0.75 q = 7 q, which is below 2^26.

.syntax unified
.thumb
.include "butterfly_montgomery_vt.inc"

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj).
.macro butterfly layer, i, j, w
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle_montgomery: i32 = \w
    montgomery_vt x\j, \w, modulus, neg_qinv, t0, t1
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

    @          group       layer layers stride
    block_pass two_layers, 0,    2,     64
    block_pass two_layers, 2,    2,     16
    block_pass two_layers, 4,    2,     4
    block_pass two_layers, 6,    2,     1

    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt
.ltorg

@ In flash, as GKS21 measured it.
.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_montgomery_vt.inc"
