@ One row of Dilithium's matrix times a transformed vector, after hks24. Variable time, so it leaks.
@
@ void dilithium2_row_product(int32_t c[256], const int32_t row[4][256], const int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5. The long multiplications add up the sum themselves.

.syntax unified
.thumb
.include "row_product.inc"

x0      .req r6
y0      .req r7
x1      .req r8
y1      .req r9
modulus .req r12

.macro load_constants
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm

.macro load_factor x, array, term, offset
  .if (\term) < TERMS
    fetch ldr.w, \x, \array, \term, \offset         @: let coefficient: i32 = \x
  .endif
.endm

.macro add_term x, y, term
  .if (\term) == 0
    smull low, high, \x, \y                         @: let product: i64 = high:low
  .elseif (\term) < TERMS
    smlal low, high, \x, \y                         @: let product: i64 = high:low
  .endif
.endm

@ Loads in a row overlap, so the terms come two at a time. The row and the vector may lie in different
@ kinds of RAM, where changing over costs a cycle, so each is read twice running.
.macro sum_of_products offset
    @: begin modmul terms=TERMS
  .irp term, 0, 2, 4, 6
    load_factor x0, row, \term, \offset
    load_factor x1, row, \term+1, \offset
    load_factor y0, vector, \term, \offset
    load_factor y1, vector, \term+1, \offset
    add_term x0, y0, \term
    add_term x1, y1, \term+1
  .endr

    @ Montgomery's reduction: add the multiple of q that clears the low word.
    mul   x0, low, neg_qinv                         @: let quotient: u32 = x0
    smlal low, high, x0, modulus                    @: let sum_low: u32 = low within 0 .. 0
                                                    @: let result: i32 = high within -ROW_BOUND .. ROW_BOUND
    @: end modmul
.endm

@           symbol                  l
row_product dilithium2_row_product, 4
row_product dilithium3_row_product, 5
row_product dilithium5_row_product, 7
