@ Dilithium's matrix-vector products as GKS21 does them: every product is reduced and then added.

.syntax unified
.thumb
.include "matrix_vector.inc"

@ Calls `function` on the next entry of the matrix and polynomial `column` of the vector.
.macro multiply_entry function, column
    mov   r0, output
    mov   r1, row
    add   r2, operand, #1024*\column
    bl    \function
    add   row, row, #1024                           @: let coefficients: u32 = row
.endm

@ Each product may be a little over q/2, so their sum is reduced for the inverse transform.
.macro multiply_row level, l
    multiply_entry dilithium_pointwise, 0
    .set COLUMN, 1
  .rept \l - 1
    multiply_entry dilithium_pointwise_accumulate, COLUMN
    .set COLUMN, COLUMN + 1
  .endr
    mov   r0, output
    bl    dilithium_reduce
.endm

@             level k  l
matrix_vector 2,    4, 4
matrix_vector 3,    6, 5
matrix_vector 5,    8, 7
