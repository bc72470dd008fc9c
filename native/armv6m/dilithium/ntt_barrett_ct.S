@ Dilithium's NTT with approximate Barrett multiplication, for Armv6-M. Constant time.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 3.25 q to a coefficient's size, so the output is within
@ q + 8 * 3.25 q = 27 q, which is below 2^28.

.syntax unified
.thumb
.include "barrett.inc"
.include "passes.inc"

modulus .req lr

@ A FAR pass has no low register left for q, and pays a cycle in each butterfly to fetch it.
.macro prepare_pass
  .if !FAR
    mov   spare, modulus           @: let q: i32 = spare
  .endif
.endm

.macro name_twiddle
    @: let twiddle: i32 = w
    @: let b_scaled_low: u32 = w_low
    @: let b_scaled_high: i32 = w_high
.endm

.macro multiply
  .if FAR
    barrett_approx x, w, w_low, w_high, modulus, t0, t1, q_is_high=1
  .else
    barrett_approx x, w, w_low, w_high, spare, t0, t1
  .endif
.endm

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -27*Q .. 27*Q
dilithium_ntt:
    begin_transform
    ldr   t0, =Q
    mov   modulus, t0              @: let q: i32 = modulus
    eight_passes ntt_twiddles
    end_transform
.size dilithium_ntt, . - dilithium_ntt

.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "ntt_barrett_twiddles.inc"
