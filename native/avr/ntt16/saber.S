; Saber's matrix-vector and inner products, by two 16-bit NTTs (hks24 Appendix C.4.2).
;
; The secret is transformed once, and a row's products are added up before its one inverse transform. With the
; public coefficients centred, a sum is at most 256 * 2^12 * l * eta in size, where eta bounds the secret. That
; is at most 12,582,912, which the two primes just cover. The results are right modulo Saber's q = 2^13,
; and so modulo its p.
;
; FireSaber's matrix is half of the ATmega1284P's RAM, so the inputs are overwritten by their transforms.

.include "two_primes.inc"

.equ PRODUCT, FIRST
.equ PUBLIC, SECOND
.equ SECRET, THIRD
.equ SECRET_TWIN, TWIN + POLYNOMIAL

; void centre_and_copy(int16_t to[256], uint16_t from[256]);
;
; Reads the low 13 bits of each coefficient as a signed number, and leaves that in both places.
begin_local_function centre_and_copy
centre_and_copy:
    movw  r26, r24
    movw  r30, r22
    ldi   r24, 256/4
.Lfour_coefficients:
    .rept 4
    ld    r0, Z+
    st    X+, r0
    ld    r25, Z
    subi  r25, -0x10                ; (x + 2^12) mod 2^13 - 2^12, in the high byte
    andi  r25, 0x1f
    subi  r25, 0x10
    st    Z+, r25
    st    X+, r25
    .endr
    dec   r24
    brne  .Lfour_coefficients
    ret
.size centre_and_copy, . - centre_and_copy

; sum <- the inner product of l polynomials at `row` with the transformed secret.
.macro row_product sum, row, l
    .set  COLUMN, 0
    .rept \l
    forward_both forward, \row+COLUMN, TWIN, centre_and_copy
    .if COLUMN == 0
    multiply_both basemul, \row, SECRET, SECRET_TWIN
    .else
    multiply_both basemul_accumulate, \row+COLUMN, SECRET+COLUMN, SECRET_TWIN+COLUMN
    .endif
    .set  COLUMN, COLUMN + POLYNOMIAL
    .endr
    inverse_both \sum, ntt3329x7681_crt_low
.endm

; void name(uint16_t product[rows][256], uint16_t public[rows][l][256], int16_t secret[l][256],
;           int16_t work[l + 3][256]);
.macro product name, public, rows, l, eta
begin_function \name
;: in  \public: u16[256*\rows*\l] = [r23:r22]
;: in  secret: i16[256*\l] = [r21:r20] within -\eta .. \eta secret
;: out product: u16[256*\rows] = [r25:r24]
;: out \public\()_transformed: i16[256*\rows*\l] = [r23:r22]
;: out secret_transformed: i16[256*\l] = [r21:r20]
;: out work: i16[256*(\l+3)] = [r19:r18]
\name:
    enter_driver 4
    .set  COLUMN, 0
    .rept \l
    forward_both forward_reused, SECRET+COLUMN, SECRET_TWIN+COLUMN
    .set  COLUMN, COLUMN + POLYNOMIAL
    .endr

    .set  ROW, 0
    .rept \rows
    row_product PRODUCT+ROW, PUBLIC+\l*ROW, \l
    .set  ROW, ROW + POLYNOMIAL
    .endr
    leave_driver 4
.size \name, . - \name
.endm

;       name                      public rows l eta
product lightsaber_matrix_vector, matrix, 2,  2, 5
product lightsaber_inner_product, vector, 1,  2, 5
product saber_matrix_vector,      matrix, 3,  3, 4
product saber_inner_product,      vector, 1,  3, 4
product firesaber_matrix_vector,  matrix, 4,  4, 3
product firesaber_inner_product,  vector, 1,  4, 3
