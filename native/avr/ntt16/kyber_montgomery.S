; void kyber_ntt(int16_t a[256]);
; void kyber_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void kyber_basemul_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void kyber_intt(int16_t a[256]);
;
; FIPS 203's NTT, in place and in constant time, with Montgomery multiplication (hks24 Appendix C.2).
; The base products carry the factor -2^-24, and the inverse is -2^24 times FIPS 203's.
;
; A product of x is at most q/2 + |x| * q / 2^17 in size, so seven layers take an input of 2^12 to less than
; 21q/4, and nothing needs reducing. The inverse reduces the outputs of its butterflies by one, in layers 1
; and 4.

.include "tables/kyber.inc"
.include "tables/kyber_montgomery.inc"
.include "transform.inc"
.include "butterfly_montgomery.inc"
.include "reduce_word.inc"
.include "forward.inc"
.include "basemul.inc"
.include "inverse.inc"

forward_transform kyber_ntt, input=4096, output=21*Q/4
base_product kyber_basemul, accumulate=0
base_product kyber_basemul_accumulate, accumulate=1
inverse_transform kyber_intt, centred=0
