@ One row of Dilithium's matrix times a transformed vector, with Montgomery's reduction done by shifts. Constant time.
@
@ void dilithium2_row_product(int32_t c[256], const int32_t row[4][256], const int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5. dilithium5_packed_row_product takes a row of three bytes a coefficient, each from
@ 0 to q - 1, and is no slower for it.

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

.macro store_packed_sum offset
    store_sum \offset
  .if \offset == 12
    add   row_near, row_near, #12*TERMS
  .endif
.endm

begin_function dilithium5_packed_row_product
@: in  row:    u8[3*256*7] = [r1]
@: in  vector: i32[256*7] = [r2] within -27*Q .. 27*Q secret
@: out c:      i32[256] = [r0] within -ROW_BOUND .. ROW_BOUND
dilithium5_packed_row_product:
    .set TERMS, 7
    .set PACKED, 1
    push  {r4-r11, lr}
    load_constants
    add   vector_far, vector_near, #4096            @: let coefficients: u32 = vector_far
    sweep store_packed_sum, 4, c_pointer, vector_near, vector_far
    pop   {r4-r11, pc}
end_function dilithium5_packed_row_product
