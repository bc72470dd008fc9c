@ Dilithium's NTT with approximate Barrett multiplication, after hks23. Constant time.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 3.25 q to a coefficient's size, so the output is within
@ q + 8 * 3.25 q = 27 q, which is below 2^28.

.syntax unified
.thumb
.include "butterfly_barrett_ct.inc"

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -27*Q .. 27*Q
dilithium_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =ntt_twiddles                   @: let twiddles: u32 = twiddles
    ldr.w modulus, =Q                               @: let q: i32 = modulus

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

@ In RAM, as hks23 measured it.
.section .data.dilithium_ntt_twiddles, "aw", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_barrett_ct.inc"
