; void dilithium_ntt(int32_t a[256]);
;
; FIPS 204's NTT, in place and in constant time, with approximate Barrett multiplication
; (hks23 section 4.2.2). The output is in bit-reversed order and is not reduced: each of eight layers
; adds at most 13q/4 to an input below q, so it stays below 27q in size.

.include "butterfly_barrett.inc"
.include "forward.inc"
.include "ntt_barrett_twiddles.inc"

begin_function dilithium_ntt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -27*Q .. 27*Q
dilithium_ntt:
    enter_transform
    start_table ntt_twiddles
    .irp layer, 0, 1, 2, 3, 4, 5, 6, 7
    forward_pass \layer
    .endr
    leave_transform
.size dilithium_ntt, . - dilithium_ntt
