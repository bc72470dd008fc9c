@ Approximate Barrett multiplication (hks23, Algorithm 3) for
@ Armv6-M, whose only product is the low word of two low
@ registers. With R = 2^32 and b' = round(b*R/q),
@
@     r = a*b - h*q,  where h estimates a*b'/R.
@
@ Split a and b' into a signed high and an unsigned low half:
@
@     a*b'/R = ah*bh + al*bh/2^16 + ah*bl/2^16 + al*bl/R.
@
@ h leaves out the last term and rounds two others down, so it
@ falls short by less than 3. The rounding of b' moves r by
@ less than q/4 either way. So -q/4 < r < 13q/4.

.include "constants.inc"

@ a <- a*b (mod q). Clobbers h and t. 13 cycles, or 14 with
@ `q_is_high`, which says that q is in a high register.
@ muls overwrites a factor, so ah is taken from a twice.
.macro barrett_approx a, b, bl, bh, q, h, t, q_is_high=0
    @: begin modmul
    @ Estimate the quotient from three products.
    uxth  \h, \a                   @: let a_low: u32 = \h
    muls  \h, \bh, \h              @: let low_by_high: i32 = \h
    asrs  \h, \h, #16              @: let estimate_part: i32 = \h
    asrs  \t, \a, #16              @: let a_high: i32 = \t
    muls  \t, \bl, \t              @: let high_by_low: i32 = \t
    asrs  \t, \t, #16              @: let partial: i32 = \t
    adds  \h, \h, \t               @: let estimate_part: i32 = \h
    asrs  \t, \a, #16              @: let a_high: i32 = \t
    muls  \t, \bh, \t              @: let high_by_high: i32 = \t
    adds  \h, \h, \t               @: let estimate: i32 = \h

    @ Take away that many q. Low words are enough.
    muls  \a, \b, \a               @: let product_low: u32 = \a
  .if \q_is_high
    mov   \t, \q                   @: let q: i32 = \t
    muls  \h, \t, \h               @: let multiple: u32 = \h
  .else
    muls  \h, \q, \h               @: let multiple: u32 = \h
  .endif
    subs  \a, \a, \h               @: let result: i32 = \a within -Q/4 .. 13*Q/4
    @: end modmul
.endm
