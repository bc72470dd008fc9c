@ Dilithium's pointwise products with Montgomery multiplication, after GKS21. Constant time.
@
@ void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@ void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ The first sets c[i] to a[i] * b[i] / 2^32 (mod q), and the second adds that to c[i]. c may be a or b.
@
@ The high half of an operand is at most 27 * 128 in size, so the two cross terms add up to less than 2^29.

.syntax unified
.thumb
.include "pointwise.inc"

neg_qinv .req r3
q_low    .req r4
q_high   .req r5
b_low    .req r6
b_high   .req r7
a_low    .req r10
a_high   .req product
t        .req r12

.macro load_constants
    ldr.w   neg_qinv, =NEG_Q_INVERSE                @: let neg_q_inverse: i32 = neg_qinv
    movw    q_low, #Q & 0xffff                      @: let q_low: u32 = q_low
    movw    q_high, #Q >> 16                        @: let q_high: i32 = q_high
.endm

@ Loading an operand in halves costs one cycle more, where splitting it would cost two.
.macro multiply offset, accumulating
    ldrh.w  a_low, [a_pointer, #\offset]            @: let a_low: u32 = a_low
    ldrsh.w a_high, [a_pointer, #\offset + 2]       @: let a_high: i32 = a_high
    ldrh.w  b_low, [b_pointer, #\offset]            @: let b_low: u32 = b_low
    ldrsh.w b_high, [b_pointer, #\offset + 2]       @: let b_high: i32 = b_high
  .if \accumulating
    ldr.w   total, [c_pointer, #\offset]            @: let coefficient: i32 = total
  .endif
    montgomery_ct a_low, a_high, b_low, b_high, q_low, q_high, neg_qinv, b_low, b_high, t, PRODUCT_BOUND
.endm

pointwise_functions
