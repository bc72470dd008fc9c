@ Dilithium's NTT with Montgomery multiplication, for Armv6-M. Constant time.
@
@ void dilithium_ntt(int32_t a[256]);
@
@ In place, from natural to bit-reversed order, and congruent to FIPS 204's Algorithm 41.
@
@ Nothing is reduced. Each layer adds at most 0.75 q to a coefficient's size, so the output is within
@ q + 8 * 0.75 q = 7 q, which is below 2^26.

.syntax unified
.thumb
.include "montgomery.inc"
.include "passes.inc"

@ It multiplies by q with shifts, and so needs no constant.
.macro prepare_pass
.endm

.macro name_twiddle
    @: let twiddle_montgomery: i32 = w_high*65536 + w_low
.endm

.macro multiply
    montgomery x, w, w_low, w_high, t0, t1
.endm

.section .text.dilithium_ntt, "ax", %progbits
.balign 4
.global dilithium_ntt
.type dilithium_ntt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -7*Q .. 7*Q
dilithium_ntt:
    begin_transform
    eight_passes ntt_twiddles
    end_transform
.size dilithium_ntt, . - dilithium_ntt

.section .rodata.dilithium_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "ntt_montgomery_twiddles.inc"
