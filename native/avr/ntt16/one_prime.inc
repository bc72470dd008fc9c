; Products by one 16-bit transform.

.include "../words.inc"
.include "../drivers.inc"

; void polymul_multiply(int16_t a[256], int16_t b[256]);
;
; a <- a * b modulo x^256 + 1 and q, centred, by the functions that start with `ring`. b is left transformed.
.macro polynomial_product ring, q
begin_function polymul_multiply
;: in  a: i16[256] = [r25:r24] within -4096 .. 4096 secret
;: in  b: i16[256] = [r23:r22] within -4096 .. 4096 secret
;: out c: i16[256] = [r25:r24] within -\q/2 .. \q/2
;: out b_transformed: i16[256] = [r23:r22]
polymul_multiply:
    enter_driver 2
    stage forward, \ring\()_ntt, FIRST
    stage forward_reused, \ring\()_ntt, SECOND
    stage basemul, \ring\()_basemul, FIRST, FIRST, SECOND
    stage inverse, \ring\()_intt, FIRST
    leave_driver 2
.size polymul_multiply, . - polymul_multiply
.endm

.macro small_challenge_product name, ring, count, size, tau
    challenge_product \name, \count, \size, \tau, 16, \ring\()_ntt, \ring\()_basemul, \ring\()_intt
.endm
