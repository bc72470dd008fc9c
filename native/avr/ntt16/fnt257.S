; void fnt257_ntt(int16_t a[256]);
; void fnt257_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void fnt257_intt(int16_t a[256]);
;
; The Fermat number transform modulo 257, in place and in constant time (hks24 Appendix C.3.3). The base
; product and the inverse both negate their output, and the inverse centres it.
;
; A product of x is at most 256 + |x| / 256 in size, so seven layers take an input of 2^12 to less than 24q.

.include "tables/fnt257.inc"
.include "tables/fnt257_fermat.inc"
.include "transform.inc"
.include "butterfly_fermat.inc"
.include "forward.inc"
.include "basemul.inc"
.include "inverse.inc"

forward_transform fnt257_ntt, input=4096, output=24*Q
base_product fnt257_basemul, accumulate=0
inverse_transform fnt257_intt, centred=1
