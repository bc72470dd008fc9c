@ Montgomery multiplication for Armv6-M, whose only product is
@ the low word of two low registers. With R = 2^32,
@
@     r = (a*b - k*q)/R,  where k = a*b/q (mod R).
@
@ The two products have the same low word, so r is the
@ difference of their high words, and no carry joins them.
@ A constant is stored as b*R mod q, to cancel the 1/R, and
@ also divided by q modulo R, so that k is one product.
@
@ With |b| <= (q-1)/2, |a*b|/R is below q/4, and |k*q|/R is
@ at most q/2. So |r| < 3q/4.

.include "constants.inc"

@ The middle terms of a*b share a signed word. As bh is from
@ -64 to 63, their sum is within (64 + |ah|) * (2^16 - 1).
.equ MONTGOMERY_LIMIT, (32768 - 64) * 65536

@ a <- a*b/R (mod q), where b = bh*2^16 + bl. Clobbers h and t.
@ 20 cycles. muls overwrites a factor, so each half of a is
@ taken twice.
.macro montgomery a, b_over_q, bl, bh, h, t
    @: begin modmul
    @ The high word of a*b, from four products of halves.
    uxth  \h, \a                   @: let a_low: u32 = \h
    muls  \h, \bl, \h              @: let partial: u32 = \h
    lsrs  \h, \h, #16              @: let partial: i32 = \h
    uxth  \t, \a                   @: let a_low: u32 = \t
    muls  \t, \bh, \t              @: let partial: i32 = \t
    adds  \h, \h, \t               @: let partial: i32 = \h
    asrs  \t, \a, #16              @: let a_high: i32 = \t
    muls  \t, \bl, \t              @: let partial: i32 = \t
    adds  \h, \h, \t               @: let partial: i32 = \h
    asrs  \h, \h, #16              @: let partial: i32 = \h
    asrs  \t, \a, #16              @: let a_high: i32 = \t
    muls  \t, \bh, \t              @: let partial: i32 = \t
    adds  \h, \h, \t               @: let product_high: i32 = \h
    @ No register holds the low word, which will cancel.
    @: let product_low: u32 = (\a * (\bh*65536 + \bl)) & 0xffffffff

    muls  \a, \b_over_q, \a        @: let quotient: i32 = \a

    @ The high word of k*q = k - k*2^13 + k*2^23. Each term
    @ is added when the bits below it have been shifted out.
    asrs  \t, \a, #13              @: let partial: i32 = \t
    subs  \t, \t, \a               @: let partial: i32 = \t
    asrs  \t, \t, #23 - 13         @: let partial: i32 = \t
    adds  \t, \t, \a               @: let partial: i32 = \t
    asrs  \t, \t, #32 - 23         @: let multiple_high: i32 = \t

    subs  \a, \h, \t               @: let result: i32 = \a within -3*Q/4 .. 3*Q/4
    @: end modmul
.endm
