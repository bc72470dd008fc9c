@ Dilithium's pointwise products with Montgomery multiplication, after GKS21. Variable time, so they leak.
@
@ void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@ void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ The first sets c[i] to a[i] * b[i] / 2^32 (mod q), and the second adds that to c[i]. c may be a or b.

.syntax unified
.thumb
.include "pointwise.inc"

neg_qinv .req r3
modulus  .req r4
factor   .req r5
t        .req r6

.macro load_constants
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm

.macro multiply offset, accumulating
    ldr.w product, [a_pointer, #\offset]            @: let a: i32 = product
    ldr.w factor, [b_pointer, #\offset]             @: let b: i32 = factor
  .if \accumulating
    ldr.w total, [c_pointer, #\offset]              @: let coefficient: i32 = total
  .endif
    montgomery_vt product, factor, modulus, neg_qinv, t, factor, PRODUCT_BOUND
.endm

pointwise_functions
