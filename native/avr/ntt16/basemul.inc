; The product of two transformed polynomials, residue by residue. Needs transform.inc, a butterfly_*.inc, and
; a macro reduce_word, whose results are at most TERM_BOUND in size.
;
; Y walks over b and X over a. Z walks over c, and in turn over the table.

; No transform's output is larger. Two products of such factors add up to less than 27,500 * 2^16, which
; reduce_word can take.
.equ FACTOR_BOUND, 30000

; Four terms can be added up before the inverse transform: enough for a row of any matrix of Kyber or Saber.
.equ SUM_BOUND, 4*TERM_BOUND

; Words for the two sums, and pairs where the pointers wait for their turn in Z.
.equ EVEN, 8
.equ ODD, 12
.equ PARKED_OUTPUT, 6
.equ PARKED_TWIDDLES, 24

; Reduces word `sum`, and stores it at Z or adds it to what is there.
.macro put_term sum, accumulate
    word_is product, i32, \sum
    ;: begin reduce
    reduce_word OPERAND, \sum
    ;: end reduce
    .if \accumulate
    ld    SPARE, Z
    ldd   SPARE+1, Z+1
    add_pair OPERAND, SPARE
    pair_within coefficient, OPERAND, SUM_BOUND
    .endif
    store_next OPERAND, Z
.endm

; After eight layers, a residue is one number.
.macro multiply_numbers accumulate
    load_next OPERAND, X
    load_next FACTOR, Y
    muls_16x16_32 EVEN, OPERAND, FACTOR
    put_term EVEN, \accumulate
.endm

; After seven it is a + a'x modulo x^2 - w, with w from the table (FIPS 203 Algorithm 12):
; (a + a'x) * (b + b'x) = (a*b + a' * w*b') + (a*b' + a'*b) x.
.macro multiply_binomials accumulate
    movw  PARKED_OUTPUT, r30
    movw  TWIDDLES, PARKED_TWIDDLES
    load_twiddle
    movw  PARKED_TWIDDLES, TWIDDLES
    movw  r30, PARKED_OUTPUT

    load_coefficient OPERAND, 1             ; b'
    multiply_by_twiddle
    movw  SPARE, RESULT                     ; w*b'

    load_next FACTOR, X                     ; a
    muls_16x16_32 ODD, FACTOR, OPERAND
    load_coefficient OPERAND, 0             ; b
    muls_16x16_32 EVEN, FACTOR, OPERAND
    load_next FACTOR, X                     ; a'
    macs_16x16_32 ODD, FACTOR, OPERAND
    macs_16x16_32 EVEN, FACTOR, SPARE
    advance_top 2

    put_term EVEN, \accumulate
    put_term ODD, \accumulate
.endm

; Defines void name(int16_t c[256], const int16_t a[256], const int16_t b[256]), where c may be a or b.
; With `accumulate`, the product is added to c, which holds at most three terms.
.macro base_product name, accumulate
begin_function \name
;: in  a: i16[256] = [r23:r22] within -FACTOR_BOUND .. FACTOR_BOUND secret
;: in  b: i16[256] = [r21:r20] within -FACTOR_BOUND .. FACTOR_BOUND secret
    .if \accumulate
;: in  c: i16[256] = [r25:r24] within -3*TERM_BOUND .. 3*TERM_BOUND secret
;: out c: i16[256] = [r25:r24] within -SUM_BOUND .. SUM_BOUND
    .else
;: out c: i16[256] = [r25:r24] within -TERM_BOUND .. TERM_BOUND
    .endif
\name:
    enter_transform
    movw  r30, r24
    movw  r26, r22
    movw  r28, r20
    load_modulus
    set_outer_counter lo8(256/RESIDUE)      ; 0 counts 256, as the first dec wraps to 255
    .if RESIDUE == 1
.Lresidue\@:
    multiply_numbers \accumulate
    repeat_nearby .Lresidue\@, outer_counter, OUTER_COUNTER
    .else
    set_pair PARKED_TWIDDLES, basemul_twiddles
.Lresidues\@:
    multiply_binomials \accumulate
    repeat .Lresidues\@, outer_counter, OUTER_COUNTER
    .endif
    leave_transform
.size \name, . - \name
.endm
