@ BiHom of hks24: 224 products of a 4 x 4 Toeplitz matrix and a vector, modulo 2^32. Constant time, because
@ only the low word of each product is wanted, and mul and mla give that in fixed time.
@
@ void nussbaumer_bihom(int32_t products[896], const int32_t matrices[1568], const int32_t vectors[896]);
@ void nussbaumer_bihom_accumulate(int32_t products[896], const int32_t matrices[1568], const int32_t vectors[896]);
@
@ The second adds to `products`, so that a sum of products needs only one Hom-I.
@ The first may write over `vectors`, since it loads each vector before it stores that vector's product.

.syntax unified
.thumb
.include "bihom.inc"

next_vector .req r2
x3          .req lr

.macro begin_products
.endm

@ No register is spare. But no later line of the matrix needs this one's last entry, so the sum takes its place.
.macro line_times_vector first, second, third, last
    mul   \last, \last, x3
    mla   \last, \third, x2, \last
    mla   \last, \second, x1, \last
    mla   \last, \first, x0, \last                  @: let partial: u32 = \last
.endm

.macro toeplitz_product point, accumulate
    @: begin toeplitz_product row=(next_vector-vectors)/(VECTOR_BYTES/ROWS) point=\point
    ldm   next_matrix!, {m0, m1, m2, m3, m4, m5, m6}
    .irp m, m0, m1, m2, m3, m4, m5, m6
    @: let diagonal: u32 = \m
    .endr
    ldm   next_vector!, {x0, x1, x2, x3}
    .irp x, x0, x1, x2, x3
    @: let coefficient: u32 = \x
    .endr
    line_times_vector m3, m2, m1, m0
    line_times_vector m4, m3, m2, m1
    line_times_vector m5, m4, m3, m2
    line_times_vector m6, m5, m4, m3
  .if \accumulate
    ldm   next_product, {x0, x1, x2, x3}
    .irp i, 0, 1, 2, 3
    add.w m\i, m\i, x\i                             @: let result: u32 = m\i
    str.w m\i, [next_product], #4
    .endr
  .else
    .irp i, 0, 1, 2, 3
    @: let result: u32 = m\i
    str.w m\i, [next_product, #4*\i]
    .endr
    add.w next_product, next_product, #16
  .endif
    @: end toeplitz_product
.endm

.macro one_turn accumulate
    .irp point, 0, 1, 2, 3, 4, 5, 6
    toeplitz_product \point, \accumulate
    .endr
.endm

bihom_functions
