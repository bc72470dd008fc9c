; Whole products modulo x^256 + 1 and 2^13 by striding Toom-4, in constant time. Any coefficients will do,
; and the caller masks the results.
;
; As in hks24 Table 31, Saber's products share nothing between their terms. Beside FireSaber's matrix, the
; ATmega1284P would have no room for the values of a whole secret.

.include "layout.inc"

.equ PRODUCT, FIRST
.equ PUBLIC, SECOND
.equ SECRET, THIRD

; A driver's addresses count in pages of 256 bytes, so the second set of values starts at one.
.equ SECRET_VALUES, 1024
.equ FRAME_BYTES, SECRET_VALUES + POINTS*ROW_BYTES

; void polymul_multiply_add(uint16_t c[256], const uint16_t a[256], const uint16_t b[256]);
begin_function polymul_multiply_add
;: in  c: u16[256] = [r25:r24] secret
;: in  a: u16[256] = [r23:r22] secret
;: in  b: u16[256] = [r21:r20] secret
;: out c: u16[256] = [r25:r24]
polymul_multiply_add:
    enter_with_frame FRAME_BYTES
    stage forward_reused, striding_toom4_evaluate, FRAME+SECRET_VALUES, SECRET
    stage forward, striding_toom4_evaluate, FRAME, PUBLIC
    stage basemul, striding_toom4_basemul, FRAME, FRAME, FRAME+SECRET_VALUES
    stage inverse, striding_toom4_interpolate_add, PRODUCT, FRAME
    leave_with_frame FRAME_BYTES
.size polymul_multiply_add, . - polymul_multiply_add

; void clear_polynomial(uint16_t c[256]);
begin_local_function clear_polynomial
clear_polynomial:
    movw  r26, r24
    ldi   r24, POLYNOMIAL/8
.Leight_bytes:
    .rept 8
    st    X+, r1
    .endr
    dec   r24
    brne  .Leight_bytes
    ret
.size clear_polynomial, . - clear_polynomial

; The body of a function that takes the inner product of the secret with each of `rows` vectors of length l.
.macro inner_products rows, l
    enter_driver 3
    .set  ROW, 0
    .rept \rows
    invoke clear_polynomial, PRODUCT+ROW
    .set  COLUMN, 0
    .rept \l
    invoke polymul_multiply_add, PRODUCT+ROW, PUBLIC+\l*ROW+COLUMN, SECRET+COLUMN
    .set  COLUMN, COLUMN + POLYNOMIAL
    .endr
    .set  ROW, ROW + POLYNOMIAL
    .endr
    leave_driver 3
.endm

; void polymul_multiply(uint16_t c[256], const uint16_t a[256], const uint16_t b[256]);
begin_function polymul_multiply
;: in  a: u16[256] = [r23:r22] secret
;: in  b: u16[256] = [r21:r20] secret
;: out c: u16[256] = [r25:r24]
polymul_multiply:
    inner_products 1, 1
.size polymul_multiply, . - polymul_multiply

; void name(uint16_t product[rows][256], const uint16_t public[rows][l][256], const int16_t secret[l][256]);
.macro saber_product name, public, rows, l, eta
begin_function \name
;: in  \public: u16[256*\rows*\l] = [r23:r22]
;: in  secret: i16[256*\l] = [r21:r20] within -\eta .. \eta secret
;: out product: u16[256*\rows] = [r25:r24]
\name:
    inner_products \rows, \l
.size \name, . - \name
.endm

;             name                      public rows l eta
saber_product lightsaber_matrix_vector, matrix, 2,  2, 5
saber_product saber_matrix_vector,      matrix, 3,  3, 4
saber_product firesaber_matrix_vector,  matrix, 4,  4, 3
saber_product lightsaber_inner_product, vector, 1,  2, 5
saber_product saber_inner_product,      vector, 1,  3, 4
saber_product firesaber_inner_product,  vector, 1,  4, 3
