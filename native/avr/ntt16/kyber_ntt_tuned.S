; void kyber_ntt(int16_t a[256]);
;
; FIPS 203's NTT, in place and in constant time, with bytewise multiplication. It makes two passes, of four layers
; and of three, and reduces nothing but products.

.include "pairs.inc"
.include "../loops.inc"
.include "../window.inc"
.include "tables/kyber.inc"
.include "tuned/ntt_constants.inc"
.include "tuned/butterflies.inc"

begin_function kyber_ntt
;: in  a: i16[256] = [r25:r24] within -INPUT_BOUND .. INPUT_BOUND secret
;: out a: i16[256] = [r25:r24] within -OUTPUT_BOUND .. OUTPUT_BOUND
kyber_ntt:
    enter_tuned
    .include "tuned/ntt_passes.inc"
    leave_transform
.size kyber_ntt, . - kyber_ntt
