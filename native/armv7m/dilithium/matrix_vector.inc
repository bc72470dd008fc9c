@ Dilithium's matrix times a vector: l transforms, and then for each of k rows a sum of products and an inverse.
@
@ void dilithium2_matrix_vector(int32_t product[4][256], const int32_t matrix[4][4][256], int32_t vector[4][256]);
@
@ and likewise for levels 3 and 5. The matrix is already transformed, and the vector is transformed in place.
@ Which transforms and products run is chosen when linking, so the ranges here hold for all of them.
@
@ A variant supplies one macro:
@     multiply_row level, l    sets `output` to the sum for `row`, below q in size, and moves `row` past it.

.include "constants.inc"
.include "../function.inc"

output  .req r4
row     .req r5
operand .req r6     @ the vector
counter .req r7

.macro matrix_vector level, k, l
begin_function dilithium\level\()_matrix_vector

@: in  matrix:  i32[256*\k*\l] = [r1] within -(Q-1) .. Q-1
@: in  vector:  i32[256*\l] = [r2] within -(Q-1) .. Q-1 secret
@: out product: i32[256*\k] = [r0] within -3*Q/4 .. 5*Q/4
@: out vector:  i32[256*\l] = [r2] within -27*Q .. 27*Q
dilithium\level\()_matrix_vector:
    push  {r3-r7, lr}                               @ with r3, the stack stays aligned to 8 bytes
    mov   output, r0                                @: let coefficients: u32 = output
    mov   row, r1                                   @: let coefficients: u32 = row
    mov   operand, r2                               @: let coefficients: u32 = operand

    movs  counter, #0                               @: let counter: u32 = counter
1:  add   r0, operand, counter, lsl #10
    @: begin forward
    bl    dilithium_ntt
    @: end forward
    adds  counter, #1                               @: let counter: u32 = counter
    cmp   counter, #\l
    bne   1b

    movs  counter, #\k                              @: let counter: u32 = counter
2:  @: begin basemul
    multiply_row \level, \l
    @: end basemul
    mov   r0, output
    @: begin inverse
    bl    dilithium_intt
    @: end inverse
    add   output, output, #1024                     @: let coefficients: u32 = output
    subs  counter, #1                               @: let counter: u32 = counter
    bne   2b

    pop   {r3-r7, pc}
end_function dilithium\level\()_matrix_vector
.endm
