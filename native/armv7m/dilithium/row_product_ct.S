@ One row of Dilithium's matrix times a transformed vector, after hks24. Constant time.
@
@ void dilithium2_row_product(int32_t c[256], const int32_t row[4][256], const int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5.

.syntax unified
.thumb
.include "row_halves.inc"

.macro load_constants
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm

.macro sum_of_products offset
    @: begin modmul terms=TERMS
    whole_sum \offset

    @ No register is left for q or k, so they borrow the operands'.
    movw  b_low, #Q & 0xffff                        @: let q_low: u32 = b_low
    movw  b_high, #Q >> 16                          @: let q_high: i32 = b_high
    montgomery_reduce low, high, b_low, b_high, neg_qinv, a_low, a_high, cross, ROW_BOUND
    @: end modmul
.endm

@           symbol                  l
row_product dilithium2_row_product, 4
row_product dilithium3_row_product, 5
row_product dilithium5_row_product, 7
