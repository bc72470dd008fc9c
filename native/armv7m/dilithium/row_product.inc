@ What all row products share. A row of Dilithium's matrix meets a transformed vector of l polynomials:
@
@     c[i] = (row[0][i] * vector[0][i] + ... + row[l-1][i] * vector[l-1][i]) / 2^32  (mod q).
@
@ The sum is kept in 64 bits and reduced once, where GKS21 reduces every term (hks24, section 5.3).
@
@ It is at most 7 * q * 27 q in size, and q/2^32 is below 1/512. So Montgomery's reduction returns less than
@ 189 q/512 + q/2 < 7q/8, which an inverse transform takes as it is.
@
@ A variant supplies two macros:
@     load_constants
@     sum_of_products offset    leaves the reduced sum of TERMS products in `high`.

.include "montgomery.inc"
.include "sweep.inc"
.include "../function.inc"

c_pointer   .req r0
row_near    .req r1
vector_near .req r2
row_far     .req r3     @ 4096 bytes further on, where a load's offset no longer reaches
vector_far  .req r4
neg_qinv    .req r5
low         .req r10    @ the sum
high        .req r11

.equ ROW_BOUND, 7*Q/8

@ Loads x from byte `offset` of polynomial `term` of `array`, which is row or vector.
.macro fetch instruction, x, array, term, offset
  .if (\term) < 4
    \instruction \x, [\array\()_near, #1024*(\term) + \offset]
  .else
    \instruction \x, [\array\()_far, #1024*(\term - 4) + \offset]
  .endif
.endm

.macro store_sum offset
    sum_of_products \offset
    str.w high, [c_pointer, #\offset]
.endm

.macro row_product symbol, l
begin_function \symbol

@: in  row:    i32[256*\l] = [r1] within -(Q-1) .. Q-1
@: in  vector: i32[256*\l] = [r2] within -27*Q .. 27*Q secret
@: out c:      i32[256] = [r0] within -ROW_BOUND .. ROW_BOUND
\symbol:
    .set TERMS, \l
    push  {r4-r11, lr}
    load_constants
  .if TERMS <= 4
    sweep store_sum, 4, c_pointer, row_near, vector_near
  .else
    add   row_far, row_near, #4096                  @: let coefficients: u32 = row_far
    add   vector_far, vector_near, #4096            @: let coefficients: u32 = vector_far
    sweep store_sum, 4, c_pointer, row_near, vector_near, row_far, vector_far
  .endif
    pop   {r4-r11, pc}
end_function \symbol
.endm
