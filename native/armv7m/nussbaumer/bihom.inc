@ BiHom's registers and functions, around what a variant supplies:
@     next_vector, x3        the registers r2 and lr, in either order;
@     begin_products         moves the vectors' pointer there;
@     one_turn accumulate    does the products of one or more rows, and moves the three pointers past them.

.include "layout.inc"

next_product .req r0
next_matrix  .req r1

@ The matrix, by its diagonals, and the vector:
@
@     | m3 m2 m1 m0 | | x0 |
@     | m4 m3 m2 m1 | | x1 |
@     | m5 m4 m3 m2 | | x2 |
@     | m6 m5 m4 m3 | | x3 |
m0 .req r3
m1 .req r4
m2 .req r5
m3 .req r6
m4 .req r7
m5 .req r8
m6 .req r9
x0 .req r10
x1 .req r11
x2 .req r12

@ The end of the vectors is kept on the stack.
.macro all_products accumulate
    @: begin bihom accumulate=\accumulate
    @: let matrices: i32[MATRIX_WORDS] = [next_matrix]
    @: let source: i32[VECTOR_WORDS] = [r2]
    @: let target: i32[VECTOR_WORDS] = [next_product]
    add   r3, r2, #VECTOR_BYTES
    push  {r3-r11, lr}
    begin_products
1:
    one_turn \accumulate
    ldr.w r3, [sp]                                  @: let limit: u32 = r3
    cmp.w next_vector, r3
    bne.w 1b
    @: end bihom
    pop   {r3-r11, pc}
.endm

.macro bihom_functions
begin_function nussbaumer_bihom
@: in  matrices: i32[MATRIX_WORDS] = [r1] secret
@: in  vectors: i32[VECTOR_WORDS] = [r2] secret
@: out products: i32[VECTOR_WORDS] = [r0]
nussbaumer_bihom:
    all_products accumulate=0
end_function nussbaumer_bihom

begin_function nussbaumer_bihom_accumulate
@: in  products: i32[VECTOR_WORDS] = [r0] secret
@: in  matrices: i32[MATRIX_WORDS] = [r1] secret
@: in  vectors: i32[VECTOR_WORDS] = [r2] secret
@: out products: i32[VECTOR_WORDS] = [r0]
nussbaumer_bihom_accumulate:
    all_products accumulate=1
end_function nussbaumer_bihom_accumulate
.endm
