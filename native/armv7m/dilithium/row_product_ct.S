@ One row of Dilithium's matrix times a transformed vector, after hks24. Constant time.
@
@ void dilithium2_row_product(int32_t c[256], const int32_t row[4][256], const int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5. Each 64-bit product is made of four products of halves, as in
@ montgomery.inc. The cross terms have a word of their own, which joins the sum at the end.
@
@ High halves are at most 128 in size in the row, and 27 * 128 in the vector. So seven pairs of cross terms
@ add up to less than 7 * 28 * 128 * 2^16 = 196 * 2^23, which fits a signed word.

.syntax unified
.thumb
.include "row_product.inc"

a_low  .req r6
a_high .req r7
b_low  .req r8
b_high .req r9
cross  .req r12

.macro load_constants
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm

.macro load_halves term, offset
    fetch ldrh.w, a_low, row, \term, \offset        @: let a_low: u32 = a_low
    fetch ldrsh.w, a_high, row, \term, \offset+2    @: let a_high: i32 = a_high
    fetch ldrh.w, b_low, vector, \term, \offset     @: let b_low: u32 = b_low
    fetch ldrsh.w, b_high, vector, \term, \offset+2 @: let b_high: i32 = b_high
.endm

.macro first_product
    mul   cross, a_low, b_high                      @: let partial: i32 = cross
    mla   cross, a_high, b_low, cross               @: let partial: i32 = cross
    mul   low, a_low, b_low                         @: let partial: u32 = low
    mul   high, a_high, b_high                      @: let partial: i32 = high
.endm

.macro add_product
    mla   cross, a_low, b_high, cross               @: let partial: i32 = cross
    mla   cross, a_high, b_low, cross               @: let partial: i32 = cross
    mul   a_low, a_low, b_low                       @: let partial: u32 = a_low
    mul   a_high, a_high, b_high                    @: let partial: i32 = a_high
    adds.w low, low, a_low                          @: let partial: u32 = low
    adc   high, high, a_high                        @: let partial: i32 = high
.endm

.macro sum_of_products offset
    @: begin modmul terms=TERMS
    load_halves 0, \offset
    first_product
    .set TERM, 1
  .rept TERMS - 1
    load_halves TERM, \offset
    add_product
    .set TERM, TERM + 1
  .endr
    adds  low, low, cross, lsl #16                  @: let product_low: u32 = low
    adc   high, high, cross, asr #16                @: let product_high: i32 = high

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
