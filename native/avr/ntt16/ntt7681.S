; void ntt7681_ntt(int16_t a[256]);
; void ntt7681_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void ntt7681_basemul_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void ntt7681_intt(int16_t a[256]);
;
; The NTT modulo 7681, in place and in constant time, with standard Barrett multiplication (hks24 Appendix
; C.4.2). It has eight layers. The base products carry the factor -2^-24, which the inverse cancels.
;
; An int16 holds only 4.26q, and a product of x can reach q/2 + |x| * q / 2^17, so eight layers do not fit.
; From q, the sizes go to 1.56q, 2.15q, 2.78q, 3.44q and 4.14q. Layer 5 therefore reduces its top
; coefficients, and the sizes go on to 1.5q, 2.1q and 2.7q.

.include "tables/ntt7681.inc"
.include "tables/ntt7681_barrett.inc"
.include "transform.inc"
.include "butterfly_barrett.inc"
.include "reduce_word.inc"
.include "forward.inc"
.include "basemul.inc"
.include "inverse.inc"

; 7681 = 30*256 + 1, which saves two byte products in each multiplication.
.equ SHORT_BARRETT, 1

forward_transform ntt7681_ntt, input=Q, output=11*Q/4
base_product ntt7681_basemul, accumulate=0
base_product ntt7681_basemul_accumulate, accumulate=1
inverse_transform ntt7681_intt, centred=0
