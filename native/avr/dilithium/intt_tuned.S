; void dilithium_intt(int32_t a[256]);
;
; 2^32 times FIPS 204's inverse NTT, in place and in constant time, with bytewise multiplication. As in inverse.inc
; it is a cyclic transform and a twist. The twist is part of the last pass, which has no loop.

.include "tuned.inc"

begin_function dilithium_intt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -INVERSE_BOUND .. INVERSE_BOUND
dilithium_intt:
    enter_tuned
    .include "tuned/intt_passes.inc"
    leave_transform
.size dilithium_intt, . - dilithium_intt
