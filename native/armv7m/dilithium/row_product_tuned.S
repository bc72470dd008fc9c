@ One row of Dilithium's matrix times a transformed vector, with Montgomery's reduction done by shifts. Constant time.
@
@ void dilithium2_row_product(int32_t c[256], const int32_t row[4][256], const int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5.

.syntax unified
.thumb
.include "row_halves.inc"
.include "montgomery_shifts.inc"

qinv .req neg_qinv      @ this reduction subtracts, so the sign is the other one

.macro load_constants
    ldr.w qinv, =-NEG_Q_INVERSE                     @: let q_inverse: i32 = qinv
.endm

.macro sum_of_products offset
    @: begin modmul terms=TERMS
    whole_sum \offset
    reduce_by_shifts high, low, high, qinv, cross, ROW_BOUND
    @: end modmul
.endm

@           symbol                  l
row_product dilithium2_row_product, 4
row_product dilithium3_row_product, 5
row_product dilithium5_row_product, 7
