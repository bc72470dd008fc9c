@ BiHom as in bihom.S, with its stores behind its loads. Constant time.
@
@ void nussbaumer_bihom(int32_t products[896], const int32_t matrices[1568], const int32_t vectors[896]);
@ void nussbaumer_bihom_accumulate(int32_t products[896], const int32_t matrices[1568], const int32_t vectors[896]);
@
@ Each line of a matrix loads only the diagonal that it is the first to need. That makes four runs of loads, and
@ behind each fits the store of the line before. The first function may write over `vectors`.

.syntax unified
.thumb
.include "bihom.inc"
.include "../held_stores.inc"

.equ ROWS_IN_TURN, 2

@ In the timing model nothing overlaps a load into lr, so that holds a pointer.
next_vector .req lr
x3          .req r2

.macro begin_products
    mov.w next_vector, r2
.endm

.macro load_diagonals indices:vararg
  .irp i, \indices
    ldr.w m\i, [next_matrix, #4*(7*PRODUCT + \i)]   @: let diagonal: u32 = m\i
  .endr
.endm

@ result <- line i times the vector. No later line needs this one's last entry, so the sum grows in its place.
.macro line i, first, second, third, last, result, previous, addend
  .if ACCUMULATING
    ldr.w \addend, [next_product, #4*(4*PRODUCT + \i)]
    release \previous, next_product
    mla   \last, \last, x3, \addend
  .else
    release \previous, next_product
    mul   \last, \last, x3
  .endif
    mla   \last, \third, x2, \last
    mla   \last, \second, x1, \last
    mla   \result, \first, x0, \last                @: let partial: u32 = \result - ACCUMULATING*\addend
                                                    @: let result: u32 = \result
    hold  \result, 4*(4*PRODUCT+\i)
.endm

.macro toeplitz_product
    @: begin toeplitz_product row=(next_vector-vectors)/(VECTOR_BYTES/ROWS)+PRODUCT/POINTS point=PRODUCT%POINTS
    load_diagonals 0, 1, 2, 3
  .irp i, 0, 1, 2, 3
    ldr.w x\i, [next_vector, #4*(4*PRODUCT + \i)]   @: let coefficient: u32 = x\i
  .endr
    @    i  entries         result previous addend
    line 0, m3, m2, m1, m0, m0,    m6,      m5
    load_diagonals 4
    line 1, m4, m3, m2, m1, m1,    m0,      m5
    load_diagonals 5
    line 2, m5, m4, m3, m2, m2,    m1,      m0
    load_diagonals 6
    line 3, m6, m5, m4, m3, m6,    m2,      m0
    @: end toeplitz_product
.endm

.macro one_turn accumulate
    .set ACCUMULATING, \accumulate
    .set PRODUCT, 0
  .rept ROWS_IN_TURN * POINTS
    toeplitz_product
    .set PRODUCT, PRODUCT + 1
  .endr
    release m6, next_product
    add.w next_product, next_product, #4*4*PRODUCT
    add.w next_matrix, next_matrix, #4*7*PRODUCT
    add.w next_vector, next_vector, #4*4*PRODUCT
.endm

bihom_functions
