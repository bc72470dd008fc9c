@ Montgomery reduction with R = 2^16, for a 16-bit prime:
@
@     r = (p + k*q)/R,  where k = -p/q (mod R), signed.
@
@ This k clears the low half of the sum, so r is the top
@ half. It is congruent to p/R; a constant is stored as
@ b*R mod q, centred, to cancel that factor. As |k| <= R/2,
@
@     |r| <= |p|/R + q/2.
@
@ So a product with a constant is within q/2 + g*|a|, where
@ g = q/2^17: 0.0254 for 3329, and 0.0587 for 7681.

@ The top half of r <- p/R (mod q). Clobbers k; r may be
@ p or k. The sum fits a word if |p| < 1.8 * 10^9.
.macro montgomery_high r, p, k, q, neg_qinv
    mul    \k, \p, \neg_qinv
    sxth.w \k, \k                    @: let quotient: i32 = \k
    mla    \r, \k, \q, \p            @: let sum_low: u16 = \r.lo within 0 .. 0
                                     @: let result: i32 = \r.hi
.endm

@ p <- p/R (mod q). Clobbers k.
.macro montgomery_reduce p, k, q, neg_qinv
    montgomery_high \p, \p, \k, \q, \neg_qinv
    asr    \p, \p, #16               @: let result: i32 = \p
.endm

@ a <- a*b/R (mod q). Clobbers k, which may be b.
.macro montgomery a, b, k, q, neg_qinv
    @: begin modmul
    mul    \a, \a, \b                @: let product: i32 = \a
    montgomery_reduce \a, \k, \q, \neg_qinv
    @: end modmul
.endm

.macro montgomery_constants q, neg_qinv
    movw   \q, #Q                    @: let q: i32 = \q
    movw   \neg_qinv, #NEG_Q_INVERSE @: let neg_q_inverse: i32 = \neg_qinv
.endm

@ a <- a - q*floor(a/q), or nearly: Barrett's reduction, for
@ where a factor 1/R is not wanted. RECIPROCAL is within 1/2
@ of 2^24/q, so for |a| <= 2^18 the quotient is off by at
@ most 1/128 before it is rounded down. Clobbers h.
.equ REDUCED_LOW, -Q/128
.equ REDUCED_HIGH, Q + Q/128

.macro barrett_reduce a, h, q
    movw   \h, #RECIPROCAL
    mul    \h, \h, \a                @: let estimate_part: i32 = \h
    asr    \h, \h, #24               @: let estimate: i32 = \h
    mls    \a, \h, \q, \a            @: let result: i32 = \a within REDUCED_LOW .. REDUCED_HIGH
.endm
