@ Dilithium's NTT with Montgomery multiplication, after GKS21. Constant time.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 0.75 q to a coefficient's size, so the output is within
@ q + 8 * 0.75 q = 7 q, which is below 2^26.

.syntax unified
.thumb
.include "butterfly_montgomery_ct.inc"

@ Cooley-Tukey: (top, bottom) <- (top + w*bottom, top - w*bottom), from memory to memory.
@ Loading the bottom in halves costs one cycle more, where splitting it would cost two.
.macro butterfly step
    @: begin butterfly layer=LAYER index=(coefficients-a)/4 span=STRIDE
    @: let twiddle_montgomery: i32 = w_high*65536+w_low
    ldr   x0, [coefficients]                        @: let top: i32 = x0
    ldrh  x2, [coefficients, #4*STRIDE]             @: let a_low: u32 = x2
    ldrsh x1, [coefficients, #4*STRIDE + 2]         @: let a_high: i32 = x1
    @: let bottom: i32 = x1*65536+x2
    multiply_halves w_low, w_high
    store_sum_and_difference x1, \step
    @: end butterfly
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

    @          group      layer layers stride
    block_pass butterfly, 0,    1,     128
    block_pass butterfly, 1,    1,     64
    block_pass butterfly, 2,    1,     32
    block_pass butterfly, 3,    1,     16
    block_pass butterfly, 4,    1,     8
    block_pass butterfly, 5,    1,     4
    block_pass butterfly, 6,    1,     2
    block_pass butterfly, 7,    1,     1

    pop   {r4-r11, pc}
.size dilithium_ntt, . - dilithium_ntt
.ltorg

@ In flash, as GKS21 measured it.
.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_montgomery_ct.inc"
