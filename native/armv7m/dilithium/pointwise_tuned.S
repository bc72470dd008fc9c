@ Dilithium's pointwise products, with Montgomery's reduction done by shifts. Constant time.
@
@ void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@ void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ The first sets c[i] to a[i] * b[i] / 2^32 (mod q), and the second adds that to c[i]. c may be a or b.

.syntax unified
.thumb
.include "pointwise.inc"
.include "montgomery_shifts.inc"
.include "../held_stores.inc"

qinv   .req r3
a_low  .req r4
a_high .req r5
b_low  .req r6
b_high .req r7
t      .req r12

.equ PER_TURN, 16

.macro one_product offset
    ldrh.w  a_low, [a_pointer, #\offset]            @: let a_low: u32 = a_low
    ldrsh.w a_high, [a_pointer, #\offset + 2]       @: let a_high: i32 = a_high
    ldrh.w  b_low, [b_pointer, #\offset]            @: let b_low: u32 = b_low
    ldrsh.w b_high, [b_pointer, #\offset + 2]       @: let b_high: i32 = b_high
  .if ACCUMULATING
    ldr.w   total, [c_pointer, #\offset]            @: let coefficient: i32 = total
  .endif
    release product, c_pointer

    @: begin modmul
    whole_product a_low, a_high, b_low, b_high, t
    reduce_by_shifts product, a_low, a_high, qinv, t, PRODUCT_BOUND
    @: end modmul
  .if ACCUMULATING
    add.w product, product, total                   @: let result: i32 = product
  .endif
    hold  product, \offset
  .if \offset == 4*(PER_TURN - 1)
    release product, c_pointer
  .endif
.endm

.macro all_products accumulating
    .set ACCUMULATING, \accumulating
    push  {r4-r9, lr}
    ldr.w qinv, =-NEG_Q_INVERSE                     @: let q_inverse: i32 = qinv
    sweep one_product, PER_TURN, c_pointer, a_pointer, b_pointer
    pop   {r4-r9, pc}
.endm

pointwise_functions all_products
