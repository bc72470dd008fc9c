@ What the constant-time row products share. Each 64-bit product is made of four products of halves, as in
@ montgomery.inc. The cross terms have a word of their own, which joins the sum at the end.
@
@ High halves are at most 128 in size in the row, and 27 * 128 in the vector. So seven pairs of cross terms
@ add up to less than 7 * 28 * 128 * 2^16 = 196 * 2^23, which fits a signed word.

.include "row_product.inc"

a_low  .req r6
a_high .req r7
b_low  .req r8
b_high .req r9
cross  .req r12

@ A packed row has four low halves and then their four high bytes, for each of its entries in turn.
.set PACKED, 0

.macro load_halves term, offset
  .if PACKED
    ldrh.w a_low, [row_near, #12*\term + (\offset)/2]       @: let a_low: u32 = a_low
    ldrb.w a_high, [row_near, #12*\term + 8 + (\offset)/4]  @: let a_high: i32 = a_high
  .else
    fetch ldrh.w, a_low, row, \term, \offset        @: let a_low: u32 = a_low
    fetch ldrsh.w, a_high, row, \term, \offset+2    @: let a_high: i32 = a_high
  .endif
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

@ high:low <- the sum of TERMS products.
.macro whole_sum offset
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
.endm
