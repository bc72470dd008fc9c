@ How the stages of the Nussbaumer product (hks24, sections 3.2.2 and 4.3) lay out their data.
@
@ With y = x^16, a polynomial modulo x^256 + 1 folds into 16 rows, each a polynomial modulo y^16 + 1:
@ coefficient 16 j + i becomes coefficient j of row i. A product has 31 rows, so it fits in 32.
@
@     rows         [32 rows][16 coefficients]
@     vectors      [32 rows][7 points][4 coefficients]    products look the same
@     matrices     [32 rows][7 points][7 diagonals]       from the top right corner to the bottom left
@
@ All of these are words modulo 2^32. They are meant to wrap, so no stage has a range to keep.

.include "../function.inc"

.equ ROWS, 32
.equ POINTS, 7
.equ ROW_BYTES, 4*16
.equ ROWS_BYTES, ROWS*ROW_BYTES
.equ VECTOR_WORDS, ROWS*POINTS*4
.equ VECTOR_BYTES, 4*VECTOR_WORDS
.equ MATRIX_WORDS, ROWS*POINTS*7
.equ MATRIX_BYTES, 4*MATRIX_WORDS

@ Toom-4's points, in the order in which they are stored.
.equ AT_0, 0
.equ AT_1, 1
.equ AT_MINUS_1, 2
.equ AT_2, 3
.equ AT_MINUS_2, 4
.equ AT_HALF, 5
.equ AT_INFINITY, 6

@ Two has no inverse modulo 2^32, so Toom-4's division by 8 and the inverse transform's by 32 are put off.
@ One shift does both at the very end, and leaves 32 - 3 - 5 = 24 bits of the product.
.equ TOOM_BITS, 3
.equ LAYERS, 5
.equ SURPLUS_BITS, TOOM_BITS + LAYERS
.equ PRODUCT_LIMIT, 1 << (31 - SURPLUS_BITS)
