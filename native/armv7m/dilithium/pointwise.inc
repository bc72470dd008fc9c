@ What all pointwise products share. Neither operand is a constant, so Barrett's b' is not at hand and the
@ multiplication is Montgomery's. The inverse transforms cancel its factor of 2^-32.
@
@ A product is within |a*b|/2^32 + q/2, and q/2^32 is below 1/512. The widest transform returns 27 q, which
@ gives 27 * 27 q/512 + q/2 < 2 q. An inverse transform takes sizes below q. For that, |a*b| <= 256 q^2 is
@ enough: both operands within 16 q, or one of them reduced.
@
@ A variant supplies two macros:
@     load_constants
@     multiply offset, accumulating    leaves a*b/2^32 in `product` and, if accumulating, c in `total`.

.include "montgomery.inc"
.include "sweep.inc"
.include "../function.inc"

c_pointer .req r0
a_pointer .req r1
b_pointer .req r2
product   .req r8
total     .req r9

.equ PRODUCT_BOUND, 2*Q

.macro store_product offset
    multiply \offset, 0
    str.w product, [c_pointer, #\offset]
.endm

.macro add_product offset
    multiply \offset, 1
    add.w total, total, product                     @: let result: i32 = total
    str.w total, [c_pointer, #\offset]
.endm

.macro one_at_a_time accumulating
    push  {r4-r10, lr}
    load_constants
  .if \accumulating
    sweep add_product, 16, c_pointer, a_pointer, b_pointer
  .else
    sweep store_product, 16, c_pointer, a_pointer, b_pointer
  .endif
    pop   {r4-r10, pc}
.endm

@ A variant with a loop of its own names it as `body`, and needs neither of the two macros.
.macro pointwise_functions body=one_at_a_time
begin_function dilithium_pointwise

@: in  a: i32[256] = [r1] within -27*Q .. 27*Q secret
@: in  b: i32[256] = [r2] within -27*Q .. 27*Q secret
@: out c: i32[256] = [r0] within -PRODUCT_BOUND .. PRODUCT_BOUND
dilithium_pointwise:
    \body 0
end_function dilithium_pointwise

begin_function dilithium_pointwise_accumulate

@ The sum stays in the range of dilithium_reduce.
@: in  c: i32[256] = [r0] within -253*Q .. 253*Q secret
@: in  a: i32[256] = [r1] within -27*Q .. 27*Q secret
@: in  b: i32[256] = [r2] within -27*Q .. 27*Q secret
@: out c: i32[256] = [r0] within -255*Q .. 255*Q
dilithium_pointwise_accumulate:
    \body 1
end_function dilithium_pointwise_accumulate
.endm
