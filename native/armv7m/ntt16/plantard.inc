@ Plantard multiplication by a known constant b, in the
@ signed form of Huang et al. (haz24, Algorithm 5). With
@ R = 2^32, the constant is stored as
@
@     b' = B/q mod R,  where B = -b*R mod q, in [0, q).
@
@ Let f = a*b' mod R, signed. Then f*q = a*B + r*R for an
@ integer r, and modulo q that r is -a*B/R = a*b. So
@
@     f/R * q = r + a*B/R:
@
@ the answer is the fraction f/R of q, but for a small error.
@ The top half of f is enough to find it. Adding 2^ALPHA to
@ that half makes the total error positive, so that a shift
@ rounds it away, as long as
@
@     q*2^16 - q*2^(16+ALPHA) <= a*B < R - q*2^(16+ALPHA).
@
@ Both limits are beyond 1.5 * 10^9 in size. As |f| <= R/2,
@ |r| <= q/2 + |a*B|/R. So r is centred if |a*B| < 2^31, and
@ otherwise at least -(q+1)/2.
@
@ B must be reduced before it is divided by q. haz24 leaves
@ that out, which takes a*B outside these limits.

@ The top half of r <- a*b (mod q). The shift that would
@ bring it down is left to the instruction that uses it.
@ r may be a.
.macro plantard_high r, a, b_plantard, q, rounding
    mul   \r, \a, \b_plantard        @: let fraction: i32 = \r
    add   \r, \rounding, \r, asr #16 @: let fraction_rounded: i32 = \r
    mul   \r, \r, \q                 @: let multiple: i32 = \r
.endm

@ a <- a*b (mod q). With 1/q mod R for b_plantard, B is 1,
@ and this reduces a word: a <- -a/R (mod q).
.macro plantard a, b_plantard, q, rounding
    @: begin modmul
    plantard_high \a, \a, \b_plantard, \q, \rounding
    asr   \a, \a, #16                @: let result: i32 = \a within -(Q+1)/2 .. (Q-1)/2
    @: end modmul
.endm

.macro plantard_constants q, rounding
    movw  \q, #Q                     @: let q: i32 = \q
    mov   \rounding, #1 << ALPHA     @: let rounding: i32 = \rounding
.endm
