@ Toom-4, transposed so that it multiplies a Toeplitz matrix by a vector (hks24, sections 2.5 and 3.2.2).
@
@ Multiplying by a row m modulo y^16 + 1 is a 16 x 16 matrix whose diagonal d holds m[d], or -m[16 + d] above
@ the main one. Cut into 4 x 4 blocks it is still Toeplitz, and the other row is a vector of four blocks:
@
@     | c0 |   | T0 -T3 -T2 -T1 | | v0 |
@     | c1 | = | T1  T0 -T3 -T2 | | v1 |
@     | c2 |   | T2  T1  T0 -T3 | | v2 |
@     | c3 |   | T3  T2  T1  T0 | | v3 |
@
@ Toom-4 gets by with 7 block products instead of 16. Transposing it moves the costly step, interpolation, from
@ the result to the matrix, where it is paid once however many vectors follow.
@
@ Needs layers.inc, for its registers.

.include "constants.inc"

t .req r3
u .req r12

.macro load_block k, column
    ldr.w x\k, [source, #4*(4*\k + \column)]        @: let block_\k: u32 = x\k
.endm

@ Loads one column of a point, from the row that lies `index` rows past the pointer.
.macro load_point x, name, point, index, column
    ldr.w \x, [source, #4*(4*(POINTS*(\index) + \point) + \column)]     @: let \name: u32 = \x
.endm

@ Stores one of the seven results. Each point has `words` words.
.macro store_point x, point, words, column
    str.w \x, [target, #4*(\words*\point + \column)]
.endm

@ One column of the vector v0 + v1 z + v2 z^2 + v3 z^3, at each point z. At 1/2 it is scaled by 8.
.macro evaluate column
    @: begin toom_column row=row column=\column
    .irp k, 0, 1, 2, 3
    load_block \k, \column
    .endr
    @: let at_0: u32 = x0
    store_point x0, AT_0, 4, \column
    @: let at_infinity: u32 = x3
    store_point x3, AT_INFINITY, 4, \column

    add.w t, x0, x2
    add.w u, x1, x3
    add.w x4, t, u                                  @: let at_1: u32 = x4
    store_point x4, AT_1, 4, \column
    sub.w x4, t, u                                  @: let at_minus_1: u32 = x4
    store_point x4, AT_MINUS_1, 4, \column

    add   t, x0, x2, lsl #2
    add   u, x1, x3, lsl #2
    add   x4, t, u, lsl #1                          @: let at_2: u32 = x4
    store_point x4, AT_2, 4, \column
    sub   x4, t, u, lsl #1                          @: let at_minus_2: u32 = x4
    store_point x4, AT_MINUS_2, 4, \column

    add   t, x1, x0, lsl #1
    add   t, x2, t, lsl #1
    add   x4, x3, t, lsl #1                         @: let at_half: u32 = x4
    store_point x4, AT_HALF, 4, \column
    @: end toom_column
.endm

@ The transpose of that, from the seven products w(z) to the blocks of the result, which come out reversed:
@ c(3 - i) is the sum of z^i w(z).
.macro combine column
    @: begin toom_column row=row column=\column
    load_point x0, at_0, AT_0, 0, \column
    load_point x1, at_1, AT_1, 0, \column
    load_point x2, at_minus_1, AT_MINUS_1, 0, \column
    load_point x3, at_2, AT_2, 0, \column
    load_point x4, at_minus_2, AT_MINUS_2, 0, \column
    load_point x5, at_half, AT_HALF, 0, \column
    load_point x6, at_infinity, AT_INFINITY, 0, \column

    @ Even powers see the sum of w(z) and w(-z), and odd powers their difference.
    add.w x1, x1, x2
    sub   x2, x1, x2, lsl #1
    add.w x3, x3, x4
    sub   x4, x3, x4, lsl #1

    add.w t, x0, x1
    add.w t, t, x3
    add   t, t, x5, lsl #3                          @: let block_3: u32 = t
    store t, 0, 12+\column
    add   t, x2, x4, lsl #1
    add   t, t, x5, lsl #2                          @: let block_2: u32 = t
    store t, 0, 8+\column
    add   t, x1, x3, lsl #2
    add   t, t, x5, lsl #1                          @: let block_1: u32 = t
    store t, 0, 4+\column
    add   t, x2, x4, lsl #3
    add.w t, t, x5
    add.w t, t, x6                                  @: let block_0: u32 = t
    store t, 0, \column
    @: end toom_column
.endm

@ The transpose of interpolation. Point z's matrix is its Lagrange polynomial, with the powers 0 to 6 replaced by
@ the blocks T3, T2, T1, T0, -T3, -T2, -T1. Collecting terms, and scaling by 8 to clear the even denominators:
@
@     0      ( 10 T0 -  5 T1 - 6 T2 +  3 T3) *  8/4
@     1      (  9 T0 +  4 T1 - 2 T2 +    T3) *  8/6
@     -1     ( -7 T0 + 12 T1 - 6 T2 +  3 T3) *  8/18
@     2      (  4 T0 +  3 T1        +  3 T3) * -8/72
@     -2     (          5 T1 - 4 T2 +  5 T3) * -8/120
@     1/2    ( -5 T0         + 3 T2        ) *  8/90
@     inf    (  5 T0 +  6 T1 - 3 T2 + 10 T3) *  8/2
@
@ What is left of each denominator is odd, and so has an inverse modulo 2^32.
factor_1       .req x4
factor_minus_1 .req x5
factor_2       .req x6
factor_minus_2 .req x7
factor_half    .req lr

.macro load_factors
    ldr.w factor_1, =FACTOR_1
    ldr.w factor_minus_1, =FACTOR_MINUS_1
    ldr.w factor_2, =FACTOR_2
    ldr.w factor_minus_2, =FACTOR_MINUS_2
    ldr.w factor_half, =FACTOR_HALF
.endm

@ One diagonal, from -3 to 3, of all seven matrices.
.macro expand diagonal
    @: begin toeplitz_diagonal row=row diagonal=\diagonal
    load  x0, 0, \diagonal
    .irp k, 1, 2, 3
    load_block \k, \diagonal
    .endr
  .if \diagonal < 0
    rsb.w x0, x0, #0                                @ above the main diagonal, T0 wraps round
  .endif
    @: let block_0: u32 = x0

    add   t, x2, x2, lsl #1
    sub.w t, t, x0
    sub   t, t, x0, lsl #2                          @ t = 3 T2 - 5 T0
    mul   u, t, factor_half                         @: let at_half: u32 = u
    store_point u, AT_HALF, 7, 3+\diagonal

    add   u, x3, x3, lsl #1
    sub.w u, u, x1
    sub   u, u, x1, lsl #2
    sub   u, u, t, lsl #1
    lsl   u, u, #1                                  @: let at_0: u32 = u
    store_point u, AT_0, 7, 3+\diagonal

    add   u, x3, x3, lsl #2
    add.w u, u, x1
    add   u, u, x1, lsl #1
    rsb   u, t, u, lsl #1
    lsl   u, u, #2                                  @: let at_infinity: u32 = u
    store_point u, AT_INFINITY, 7, 3+\diagonal

    add.w t, x1, x3                                 @ t = T1 + T3
    add   u, t, t, lsl #1
    add   u, u, x0, lsl #2
    mul   u, u, factor_2                            @: let at_2: u32 = u
    store_point u, AT_2, 7, 3+\diagonal

    add   u, t, t, lsl #2
    sub   u, u, x2, lsl #2
    mul   u, u, factor_minus_2                      @: let at_minus_2: u32 = u
    store_point u, AT_MINUS_2, 7, 3+\diagonal

    sub   t, x3, x2, lsl #1
    add   t, t, x1, lsl #2                          @ t = 4 T1 - 2 T2 + T3
    add.w u, t, x0
    add   u, u, x0, lsl #3
    mul   u, u, factor_1                            @: let at_1: u32 = u
    store_point u, AT_1, 7, 3+\diagonal

    add   u, t, t, lsl #1
    add.w u, u, x0
    sub   u, u, x0, lsl #3
    mul   u, u, factor_minus_1                      @: let at_minus_1: u32 = u
    store_point u, AT_MINUS_1, 7, 3+\diagonal
    @: end toeplitz_diagonal
.endm
