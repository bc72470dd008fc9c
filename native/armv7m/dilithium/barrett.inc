@ Barrett multiplication by a known constant b, after Hwang,
@ Kim and Seo (hks23, hks24). With R = 2^32, |b| <= (q-1)/2
@ and b' = round(b*R/q) worked out beforehand,
@
@     r = a*b - h*q,  where h estimates a*b'/R.
@
@ Any integer h keeps r congruent to a*b. A good one makes r
@ small, and then the low words of a*b and h*q are enough.
@
@ How small: b*R - b'*q is at most q/2 in size, so
@
@     r = a*(b*R - b'*q)/R + e*q,  where e = a*b'/R - h,
@
@ and for any int32 a the first term is below q/4 in size.
@ The four macros differ only in their error e.

.include "constants.inc"

@ a <- a*b (mod q). Rounds to nearest: -1/2 <= e < 1/2.
@ Clobbers h and t; h may be b_scaled. Variable time: the
@ Cortex-M3 ends smull early when half an operand is zero.
.macro barrett_standard a, b, b_scaled, q, h, t
    @: begin modmul
    smull \t, \h, \a, \b_scaled    @: let estimate_part: i32 = \h
                                   @: let fraction: u32 = \t
    @ Round up if the fraction is a half or more.
    add   \h, \h, \t, lsr #31      @: let estimate: i32 = \h
    mul   \a, \a, \b               @: let product_low: u32 = \a
    mls   \a, \h, \q, \a           @: let result: i32 = \a within -3*Q/4 .. 3*Q/4
    @: end modmul
.endm

@ a <- a*b (mod q). Rounds down: 0 <= e < 1.
@ Clobbers h and t; h may be b_scaled. Variable time.
@ (hks23, Algorithm 1)
.macro barrett_floor a, b, b_scaled, q, h, t
    @: begin modmul
    smull \t, \h, \a, \b_scaled    @: let estimate: i32 = \h
                                   @: let fraction: u32 = \t
    mul   \a, \a, \b               @: let product_low: u32 = \a
    mls   \a, \h, \q, \a           @: let result: i32 = \a within -Q/4 .. 5*Q/4
    @: end modmul
.endm

@ The constant-time macros avoid smull. They split a and b'
@ into a signed high half and an unsigned low half, so that
@
@     a*b'/R = ah*bh + al*bh/2^16 + ah*bl/2^16 + al*bl/R,
@
@ and every product fits a word. The last term is below 1,
@ so they leave it out. Both clobber p, h and t; p may share
@ a register with b, and h with bh.

@ a <- a*b (mod q), where b' = bh*2^16 + bl. Rounds one cross
@ term to nearest and the other down: -1/2 <= e < 5/2.
.macro barrett_half a, b, bl, bh, q, p, h, t
    @: begin modmul
    mul   \p, \a, \b               @: let product_low: u32 = \p

    @ Estimate the quotient from three products.
    ubfx  \t, \a, #0, #16          @: let a_low: u32 = \t
    asr   \a, \a, #16              @: let a_high: i32 = \a
    mul   \t, \t, \bh              @: let low_by_high: i32 = \t
    add   \t, \t, #1 << 15         @: let partial_rounded: i32 = \t
    mul   \h, \a, \bh              @: let high_by_high: i32 = \h
    add   \h, \h, \t, asr #16      @: let estimate_part: i32 = \h
    mul   \t, \a, \bl              @: let high_by_low: i32 = \t
    add   \h, \h, \t, asr #16      @: let estimate: i32 = \h

    @ Take away that many q.
    mls   \a, \h, \q, \p           @: let result: i32 = \a within -3*Q/4 .. 11*Q/4
    @: end modmul
.endm

@ a <- a*b (mod q), where b' = bh*2^16 + bl. Rounds both
@ cross terms down: 0 <= e < 3. 10 cycles on the Cortex-M3.
@ (hks23, Algorithms 3 and 7)
.macro barrett_approx a, b, bl, bh, q, p, h, t
    @: begin modmul
    @ The high word of a*b is never needed.
    mul   \p, \a, \b               @: let product_low: u32 = \p

    @ Estimate the quotient from three products.
    ubfx  \t, \a, #0, #16          @: let a_low: u32 = \t
    asr   \a, \a, #16              @: let a_high: i32 = \a
    mul   \t, \t, \bh              @: let low_by_high: i32 = \t
    mul   \h, \a, \bh              @: let high_by_high: i32 = \h
    add   \h, \h, \t, asr #16      @: let estimate_part: i32 = \h
    mul   \t, \a, \bl              @: let high_by_low: i32 = \t
    add   \h, \h, \t, asr #16      @: let estimate: i32 = \h

    @ Take away that many q.
    mls   \a, \h, \q, \p           @: let result: i32 = \a within -Q/4 .. 13*Q/4
    @: end modmul
.endm
