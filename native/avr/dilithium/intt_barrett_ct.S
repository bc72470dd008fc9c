; void dilithium_intt(int32_t a[256]);
;
; FIPS 204's inverse NTT, in place and in constant time, with approximate Barrett multiplication (hks23
; section 4.2.2). The input is in bit-reversed order. The output is in natural order, and centred.

.include "butterfly_barrett.inc"
.include "inverse.inc"
.include "intt_barrett_twiddles.inc"

begin_function dilithium_intt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -(Q-1)/2 .. (Q-1)/2
dilithium_intt:
    enter_transform
    start_table intt_twiddles
    .irp layer, 0, 1, 2, 3, 4, 5, 6, 7
    inverse_pass \layer
    .endr
    twist intt_twist_factors
    leave_transform
.size dilithium_intt, . - dilithium_intt
