; void kyber_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void kyber_basemul_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256]);
;
; The base products of kyber_montgomery.S without its transforms, to link beside the tuned ones. Only one of their
; five multiplications has a constant factor, so a bytewise one would gain little.

.include "tables/kyber.inc"
.include "tables/kyber_montgomery.inc"
.include "transform.inc"
.include "butterfly_montgomery.inc"
.include "reduce_word.inc"
.include "basemul.inc"

base_product kyber_basemul, accumulate=0
base_product kyber_basemul_accumulate, accumulate=1
