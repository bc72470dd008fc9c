@ Dilithium's matrix-vector products as hks24 does them: a row's products are summed and then reduced once.

.syntax unified
.thumb
.include "matrix_vector.inc"

@ A row product returns less than 7q/8, so nothing more is reduced.
.macro multiply_row level, l
    mov   r0, output
    mov   r1, row
    mov   r2, operand
    bl    dilithium\level\()_row_product
    add   row, row, #1024*\l                        @: let coefficients: u32 = row
.endm

@             level k  l
matrix_vector 2,    4, 4
matrix_vector 3,    6, 5
matrix_vector 5,    8, 7
