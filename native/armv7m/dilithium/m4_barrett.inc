@ Barrett multiplication on the Cortex-M4, where every product
@ takes one cycle. barrett.inc derives the range.

.include "barrett.inc"

@ a <- a*b (mod q). Clobbers h, which may be b_scaled.
@ smmulr gives the high word of a product, rounded to nearest,
@ so the standard variant costs no more than the floor one.
.macro barrett_rounded a, b, b_scaled, q, h
    @: begin modmul
    smmulr \h, \a, \b_scaled       @: let estimate: i32 = \h
    mul    \a, \a, \b              @: let product_low: u32 = \a
    mls    \a, \h, \q, \a          @: let result: i32 = \a within -3*Q/4 .. 3*Q/4
    @: end modmul
.endm
