@ A matrix times a vector modulo 3329 * 7681, after Abdulrahman et al. (ACC+22). The vector is transformed
@ once, and the products of a row are summed before their one inverse.

.include "../function.inc"

results   .req r4
entry     .req r5   @ the next polynomial of the matrix
reused    .req r6   @ a polynomial of the vector
row_count .req r7
column    .req r8   @ in bytes of the transformed vector

@ The stack holds transformed polynomials, of 1024 bytes each.
.equ SUM, 0
.equ ENTRY, 1024
.equ VECTOR, 2048

@ Transforms the next entry, and passes it to `stage` with the polynomial of the vector that it meets.
.macro entry_product stage
    @: begin forward
    add   r0, sp, #ENTRY
    mov   r1, entry
    bl    ntt3329x7681_forward
    @: end forward

    @: begin basemul
    add   r0, sp, #SUM
    add   r1, sp, #ENTRY
    add   r2, sp, #VECTOR
    add   r2, column
    bl    \stage
    @: end basemul
    add   entry, entry, #512                        @: let coefficients: u32 = entry
    add   column, column, #1024                     @: let counter: u32 = column
.endm

@ The body of a function(products, matrix, vector). `crt` writes each product; those of several rows must
@ have 16-bit coefficients.
.macro montgomery_products rows, columns, crt
    push  {r4-r8, lr}
    sub   sp, sp, #VECTOR + 1024*\columns
    mov   results, r0                               @: let coefficients: u32 = results
    mov   entry, r1                                 @: let coefficients: u32 = entry
    mov   reused, r2                                @: let coefficients: u32 = reused

    mov   column, #0                                @: let counter: u32 = column
1:  @: begin forward_reused
    add   r0, sp, #VECTOR
    add   r0, column
    mov   r1, reused
    bl    ntt3329x7681_forward
    @: end forward_reused
    add   reused, reused, #512                      @: let coefficients: u32 = reused
    add   column, column, #1024                     @: let counter: u32 = column
    cmp   column, #1024*\columns
    bne   1b

    movs  row_count, #\rows                         @: let outer_counter: u32 = row_count
2:  mov   column, #0                                @: let counter: u32 = column
    entry_product ntt3329x7681_multiply
  .if \columns > 1
3:  entry_product ntt3329x7681_accumulate
    cmp   column, #1024*\columns
    bne   3b
  .endif

    @: begin inverse
    add   r0, sp, #SUM
    bl    ntt3329x7681_inverse
    @: end inverse

    @: begin crt
    mov   r0, results
    add   r1, sp, #SUM
    bl    \crt
    @: end crt

    add   results, results, #512                    @: let coefficients: u32 = results
    subs  row_count, #1                             @: let outer_counter: u32 = row_count
    bne   2b
    add   sp, sp, #VECTOR + 1024*\columns
    pop   {r4-r8, pc}
.endm
