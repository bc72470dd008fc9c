; void dilithium_ntt(int32_t a[256]);
;
; FIPS 204's NTT, in place and in constant time, with bytewise multiplication. Every twiddle factor is written in
; the code, so the last pass has no loop and makes up three quarters of the function.

.include "tuned.inc"

begin_function dilithium_ntt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -FORWARD_BOUND .. FORWARD_BOUND
dilithium_ntt:
    enter_tuned
    .include "tuned/ntt_passes.inc"
    leave_transform
.size dilithium_ntt, . - dilithium_ntt
