; A product of two polynomials, and Dilithium's ct0 (hks24 Appendix C.3.3), by two 16-bit NTTs.
; The inputs are overwritten by their transforms modulo 3329.

.include "two_primes.inc"

.equ PRODUCT, FIRST
.equ LEFT, SECOND
.equ RIGHT, THIRD
.equ RIGHT_TWIN, TWIN + POLYNOMIAL

; c <- a * RIGHT, which is already transformed.
.macro multiply_by_right c, a
    forward_both forward, \a, TWIN
    multiply_both basemul, \a, RIGHT, RIGHT_TWIN
    inverse_both \c, ntt3329x7681_crt
.endm

; void polymul_multiply(int32_t c[256], int16_t a[256], int16_t b[256], int16_t work[4][256]);
;
; c <- a * b modulo x^256 + 1 and 3329 * 7681.
begin_function polymul_multiply
;: in  a: i16[256] = [r23:r22] within -4096 .. 4096 secret
;: in  b: i16[256] = [r21:r20] within -4096 .. 4096 secret
;: out c: i32[256] = [r25:r24] within -3841*3329 .. 3841*3329
;: out a_transformed: i16[256] = [r23:r22]
;: out b_transformed: i16[256] = [r21:r20]
;: out work: i16[1024] = [r19:r18]
polymul_multiply:
    enter_driver 4
    forward_both forward_reused, RIGHT, RIGHT_TWIN
    multiply_by_right PRODUCT, LEFT
    leave_driver 4
.size polymul_multiply, . - polymul_multiply

; void name(int32_t product[count][256], int16_t vector[count][256], int16_t c[256], int16_t work[4][256]);
;
; c has `tau` coefficients of 1 or -1, so a product is at most 60 * 2^12 in size.
.macro ct0 name, count, tau
begin_function \name
;: in  vector: i16[256*\count] = [r23:r22] within -4096 .. 4096 secret
;: in  c: i16[256] = [r21:r20] within -1 .. 1 secret
;: out product: i32[256*\count] = [r25:r24] within -\tau*4096 .. \tau*4096
;: out vector_transformed: i16[256*\count] = [r23:r22]
;: out c_transformed: i16[256] = [r21:r20]
;: out work: i16[1024] = [r19:r18]
\name:
    enter_driver 4
    forward_both forward_reused, RIGHT, RIGHT_TWIN
    .set  OFFSET, 0
    .rept \count
    multiply_by_right PRODUCT+2*OFFSET, LEFT+OFFSET
    .set  OFFSET, OFFSET + POLYNOMIAL
    .endr
    leave_driver 4
.size \name, . - \name
.endm

;   name         count tau
ct0 dilithium2_ct0, 4, 39
ct0 dilithium3_ct0, 6, 49
ct0 dilithium5_ct0, 8, 60
