@ Dilithium's pointwise products with Montgomery multiplication. Constant time on the Cortex-M4.
@
@ void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@ void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ The first sets c[i] to a[i] * b[i] / 2^32 (mod q), and the second adds that to c[i]. c may be a or b.
@ pointwise.inc derives the ranges.

.syntax unified
.thumb
.include "pointwise.inc"

neg_qinv     .req r3
modulus      .req r4
factor       .req r5
t            .req r6
next_factor  .req r7
next_product .req r10
next_total   .req r11

@ Two coefficients at a time, because each run of loads costs two cycles more than it has loads.
.macro two_products accumulating
    ldr   product, [a_pointer], #4                  @: let a: i32 = product
    ldr   factor, [b_pointer], #4                   @: let b: i32 = factor
    ldr   next_product, [a_pointer], #4             @: let a: i32 = next_product
    ldr   next_factor, [b_pointer], #4              @: let b: i32 = next_factor
  .if \accumulating
    ldr   total, [c_pointer]                        @: let coefficient: i32 = total
    ldr   next_total, [c_pointer, #4]               @: let coefficient: i32 = next_total
  .endif
    montgomery_vt product, factor, modulus, neg_qinv, t, factor, PRODUCT_BOUND
    montgomery_vt next_product, next_factor, modulus, neg_qinv, t, next_factor, PRODUCT_BOUND
  .if \accumulating
    add.w product, product, total                   @: let result: i32 = product
    add.w next_product, next_product, next_total    @: let result: i32 = next_product
  .endif
    str   product, [c_pointer], #4
    str   next_product, [c_pointer], #4
.endm

.macro all_products accumulating
    push  {r4-r11, lr}
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
    mov   counter, #256 / 8                         @: let counter: u32 = counter
1:
  .rept 4
    two_products \accumulating
  .endr
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r11, pc}
.endm

pointwise_functions all_products
