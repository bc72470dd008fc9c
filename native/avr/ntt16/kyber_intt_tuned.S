; void kyber_intt(int16_t a[256]);
;
; -2^24 times FIPS 203's inverse NTT, in place and in constant time, with bytewise multiplication. As in
; inverse.inc it is a cyclic transform and a twist, and it takes the sum of four base products.

.include "pairs.inc"
.include "../loops.inc"
.include "../window.inc"
.include "tables/kyber.inc"
.include "tuned/intt_constants.inc"
.include "tuned/butterflies.inc"

begin_function kyber_intt
;: in  a: i16[256] = [r25:r24] within -INPUT_BOUND .. INPUT_BOUND secret
;: out a: i16[256] = [r25:r24] within -OUTPUT_BOUND .. OUTPUT_BOUND
kyber_intt:
    enter_tuned
    .include "tuned/intt_passes.inc"
    leave_transform
.size kyber_intt, . - kyber_intt
