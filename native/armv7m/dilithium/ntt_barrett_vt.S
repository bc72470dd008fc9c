@ Dilithium's NTT with floor Barrett multiplication, after hks23. Variable time, so it leaks.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 1.25 q to a coefficient's size, so the output is within
@ q + 8 * 1.25 q = 11 q, which is below 2^27.

.syntax unified
.thumb
.include "butterfly_barrett_vt.inc"

@ The first layer splits a block in two, and the second splits each half by its own factor.
.macro two_layers step
    load_four
    butterfly LAYER, 0, 2, u, u_scaled
    butterfly LAYER, 1, 3, u, u_scaled
    load_v 1
    butterfly LAYER+1, 0, 1, v, v_scaled
    load_v 2
    butterfly LAYER+1, 2, 3, v, v_scaled
    store_four \step
.endm

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -11*Q .. 11*Q
dilithium_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =ntt_twiddles                   @: let twiddles: u32 = twiddles
    ldr.w modulus, =Q                               @: let q: i32 = modulus

    @          group       layer layers stride
    block_pass two_layers, 0,    2,     64
    block_pass two_layers, 2,    2,     16
    block_pass two_layers, 4,    2,     4
    block_pass two_layers, 6,    2,     1

    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt
.ltorg

@ In RAM, as hks23 measured it.
.section .data.dilithium_ntt_twiddles, "aw", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_barrett_vt.inc"
