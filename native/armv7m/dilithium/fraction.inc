@ Multiplication by a known constant b, through a fraction.
@
@ Where Barrett finds the whole part of a*b/q, this finds the
@ part after the point, which is r/q for the centred answer
@ r. That is Plantard's idea. Here the constant is cut off
@ 48 places after the point, and kept in two words:
@
@     b/q * 2^32 = b' + b''/2^16 + d,  where |d| <= 2^-17.
@
@ The whole part of a*b/q overflows a word and is gone, so
@
@     f = a*b' + (a/2^8)*b''/2^8 = r/q * 2^32 + e.
@
@ As q = 2^23 (1 - 2^-10 + 2^-23), two shifted additions make
@ that 2^9 r + e, and rounding removes e if -256 <= e <= 255.
@
@ The error e has three parts. The low byte of a never meets
@ b'', which is worth up to 127.5. Cutting off d costs a*d.
@ The second shift loses less than 1. So any b takes
@ |a| <= 127.5 * 2^17, which is just below 2q, and most take
@ more. Past its limit, a product is wrong without warning.

.include "constants.inc"

.equ FRACTION_LIMIT, 255 << 16

@ t <- 2^9 r, plus less than 2^9, where r is a*b mod q,
@ centred. Whatever uses r shifts it down at no cost.
@ Clobbers a. 7 cycles, and constant time.
.macro fraction_multiply a, b_scaled, b_tail, t
    @: begin modmul
    @ Find the fraction from two short products.
    asr   \t, \a, #8               @: let a_high: i32 = \t
    mul   \t, \t, \b_tail          @: let correction: i32 = \t
    mul   \a, \a, \b_scaled        @: let fraction_part: u32 = \a
    add   \a, \a, \t, asr #8       @: let fraction: i32 = \a

    @ Take that fraction of q, and add a half.
    sub   \t, \a, \a, asr #10      @: let partial: i32 = \t
    add   \t, \t, \a, asr #23      @: let scaled_result: i32 = \t
    add   \t, \t, #1 << 8          @: let partial_rounded: i32 = \t
    @: let result: i32 = (\t - (\t & 511)) / 512 within -(Q/2) .. Q/2
    @: end modmul
.endm
