; void ntt769_ntt(int16_t a[256]);
; void ntt769_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
; void ntt769_intt(int16_t a[256]);
;
; The NTT modulo 769, in place and in constant time, with Montgomery multiplication (hks24 Appendix C.3.3).
; The base product carries the factor -2^-24. The inverse cancels it, and centres its output.
;
; A product of x is at most q/2 + |x| * q / 2^17 in size, so seven layers take an input of 2^12 to less than
; 10q.

.include "tables/ntt769.inc"
.include "tables/ntt769_montgomery.inc"
.include "transform.inc"
.include "butterfly_montgomery.inc"
.include "reduce_word.inc"
.include "forward.inc"
.include "basemul.inc"
.include "inverse.inc"

forward_transform ntt769_ntt, input=4096, output=10*Q
base_product ntt769_basemul, accumulate=0
inverse_transform ntt769_intt, centred=1
