@ A product modulo x^16 + 1 by Nussbaumer's transform, small
@ enough to follow by hand. Constant time.
@
@ void blackboard_nussbaumer(int32_t c[16], const int32_t a[16],
@                            const int32_t b[16]);
@
@ With y = x^4, a polynomial folds into four rows, each one a
@ polynomial modulo y^4 + 1. A product of those has seven rows,
@ so we pad to eight. As y^8 = 1, y can be the root of unity of
@ an 8-point transform, and multiplying by it only rotates a row
@ and flips the sign of what wraps around.
@
@ With inputs up to 9 in size, c is within 16 * 81, and nothing
@ on the way is more than 8 * 16 times that.

.syntax unified
.thumb

x .req r3
y .req r4
t .req r5
@ A row of each factor, while they are multiplied.
u0 .req r6
u1 .req r7
u2 .req r8
u3 .req r9
w0 .req r10
w1 .req r11
w2 .req r12
w3 .req r3

@ Four arrays of eight rows lie on the stack.
.equ ROWS_BYTES, 8 * 4 * 4
.equ SPARE, 0
.equ A_ROWS, ROWS_BYTES
.equ B_ROWS, 2 * ROWS_BYTES
.equ C_ROWS, 3 * ROWS_BYTES

@ Loads or stores coefficient j of a row. j wraps around.
.macro word access, register, rows, row, j
    \access \register, [sp, #\rows + 16*(\row) + 4*((\j) & 3)]
.endm

@ Row i takes every fourth coefficient from the ith. The first
@ layer joins it with a row of zeros, so it only copies.
.macro fold rows, source
    @: begin pass layer=0 layers=1
    .irp i, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    @: begin polynomial_butterfly layer=0 index=\i span=4 rotation=0 coefficient=\j
    ldr   x, [\source, #4*(4*\j + \i)]    @: let top: i32 = x
                                          @: let bottom: i32 = 0
    word  str, x, \rows, \i, \j           @: let top_out: i32 = x
    word  str, x, \rows, \i+4, \j         @: let bottom_out: i32 = x
    @: end polynomial_butterfly
    .endr
    .endr
    @: end pass
.endm

@ t <- x + y and y <- x - y, or with y negated if `flips`.
.macro sum_and_difference flips
    .if \flips
    sub   t, x, y                  @: let top_out: i32 = t
    add   y, x, y                  @: let bottom_out: i32 = y
    .else
    add   t, x, y                  @: let top_out: i32 = t
    sub   y, x, y                  @: let bottom_out: i32 = y
    .endif
.endm

@ (T, B) <- (T + y^r B, T - y^r B)
.macro forward to, from, layer, top, span, r
    .irp j, 0, 1, 2, 3
    @: begin polynomial_butterfly layer=\layer index=\top span=\span rotation=\r coefficient=\j
    word  ldr, x, \from, \top, \j             @: let top: i32 = x
    @ The rotation is only an address.
    word  ldr, y, \from, \top+\span, \j-\r    @: let bottom: i32 = y
    sum_and_difference (\j<\r)
    word  str, t, \to, \top, \j
    word  str, y, \to, \top+\span, \j
    @: end polynomial_butterfly
    .endr
.endm

@ (T, B) <- (T + B, (T - B) / y^r), which is twice what
@ `forward` started from.
.macro backward to, from, layer, top, span, r
    .irp j, 0, 1, 2, 3
    @: begin polynomial_butterfly layer=\layer index=\top span=\span rotation=\r coefficient=\j inverse=1
    word  ldr, x, \from, \top, \j             @: let top: i32 = x
    word  ldr, y, \from, \top+\span, \j       @: let bottom: i32 = y
    add   t, x, y                             @: let top_out: i32 = t
    .if \j < \r
    sub   y, y, x                             @: let bottom_out: i32 = y
    .else
    sub   y, x, y                             @: let bottom_out: i32 = y
    .endif
    word  str, t, \to, \top, \j
    word  str, y, \to, \top+\span, \j-\r
    @: end polynomial_butterfly
    .endr
.endm

@ A layer's four butterflies, with the rotation of each.
.macro layer butterfly, to, from, number, rotations:vararg
    @: begin pass layer=\number layers=1
    .set SPAN, 4 >> \number
    .set N, 0
    .irp r, \rotations
    .set TOP, N + (N & -SPAN)
    \butterfly \to, \from, \number, TOP, SPAN, \r
    .set N, N + 1
    .endr
    @: end pass
.endm

.macro transform rows, source
    fold  \rows, \source
    layer forward, SPARE, \rows, 1, 0, 0, 2, 2
    layer forward, \rows, SPARE, 2, 0, 2, 1, 3
.endm

@ t <- t + u*v for the entry in a line and column of the matrix.
@ Above the main diagonal, the entry has wrapped around.
.macro add_term line, column, u, v
    .if \line >= \column
    mla   t, \u, \v, t
    .else
    mls   t, \u, \v, t
    .endif
.endm

.macro product_line row, line, first, second, third, fourth
    mul   t, \first, w0
    add_term \line, 1, \second, w1
    add_term \line, 2, \third, w2
    add_term \line, 3, \fourth, w3    @: let partial: i32 = t
    word  str, t, C_ROWS, \row, \line
.endm

@ A row of a times a row of b, modulo y^4 + 1, is a Toeplitz
@ matrix times a vector.
.macro multiply_rows row
    @: begin toeplitz_product row=\row point=0
    .irp j, 0, 1, 2, 3
    word  ldr, u\j, A_ROWS, \row, \j
    .endr
    .irp diagonal, -u1, -u2, -u3, u0, u1, u2, u3
    @: let diagonal: i32 = \diagonal
    .endr
    .irp j, 0, 1, 2, 3
    word  ldr, w\j, B_ROWS, \row, \j  @: let coefficient: i32 = w\j
    .endr
    product_line \row, 0, u0, u3, u2, u1
    product_line \row, 1, u1, u0, u3, u2
    product_line \row, 2, u2, u1, u0, u3
    product_line \row, 3, u3, u2, u1, u0
    @: end toeplitz_product
.endm

@ Row i + 4 stands for x^4 = y times row i, so it is rotated by
@ one and added. The three inverse layers have each doubled it.
.macro unfold i, j
    @: begin unfold row=\i coefficient=\j surplus_bits=3
    word  ldr, x, SPARE, \i, \j        @: let top: i32 = x
    word  ldr, y, SPARE, \i+4, \j-1    @: let bottom: i32 = y
    .if \j == 0
    sub   t, x, y                      @: let scaled_result: i32 = t
    .else
    add   t, x, y                      @: let scaled_result: i32 = t
    .endif
    asr   t, t, #3                     @: let result: i32 = t
    str   t, [r0, #4*(4*\j + \i)]
    @: end unfold
.endm

.section .text.blackboard_nussbaumer, "ax", %progbits
.balign 4
.global blackboard_nussbaumer
.type blackboard_nussbaumer, %function

@: in  a: i32[16] = [r1] within -9 .. 9 secret
@: in  b: i32[16] = [r2] within -9 .. 9 secret
@: out c: i32[16] = [r0] within -16*81 .. 16*81
blackboard_nussbaumer:
    push  {r4-r11}
    sub   sp, #4*ROWS_BYTES

    @: begin hom_m
    transform A_ROWS, r1
    @: end hom_m
    @: begin hom_v
    transform B_ROWS, r2
    @: end hom_v

    @: begin bihom
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
    multiply_rows \row
    .endr
    @: end bihom

    @: begin hom_i
    layer backward, SPARE, C_ROWS, 2, 0, 2, 1, 3
    layer backward, C_ROWS, SPARE, 1, 0, 0, 2, 2
    layer backward, SPARE, C_ROWS, 0, 0, 0, 0, 0
    .irp i, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    unfold \i, \j
    .endr
    .endr
    @: end hom_i

    add   sp, #4*ROWS_BYTES
    pop   {r4-r11}
    bx    lr
.size blackboard_nussbaumer, . - blackboard_nussbaumer
