@ Montgomery multiplication, as Greconici, Kannwischer and
@ Sprenkels (GKS21) do it on the Cortex-M3. With R = 2^32,
@
@     r = (a*b + k*q)/R,  where k = -a*b/q (mod R).
@
@ This k clears the low word of the sum, so the division is
@ exact and r is the high word. It is congruent to a*b/R;
@ a constant is stored as b*R mod q to cancel that factor.
@
@ For an int32 a and |b| <= (q-1)/2, |a*b|/R is below q/4.
@ With k signed, |k*q|/R is at most q/2. So |r| < 3q/4.
@ A caller with other operands gives its own `bound` on |r|.

.include "constants.inc"

@ a <- a*b/R (mod q). Clobbers lo and k; k may be b.
@ Variable time: the Cortex-M3 ends smull and smlal early
@ when a half of an operand is zero.
@ (hks23, Algorithm 2, but k must not overwrite the low
@ word, or the carry out of that word is lost)
.macro montgomery_vt a, b, q, neg_qinv, lo, k, bound=3*Q/4
    @: begin modmul
    smull \lo, \a, \a, \b          @: let product_high: i32 = \a
                                   @: let product_low: u32 = \lo
    mul   \k, \lo, \neg_qinv       @: let quotient: u32 = \k
    smlal \lo, \a, \k, \q          @: let sum_low: u32 = \lo within 0 .. 0
                                   @: let result: i32 = \a within -\bound .. \bound
    @: end modmul
.endm

@ Without smull, a 64-bit product takes four products of
@ halves: a signed high half and an unsigned low half each.
@ The two cross terms share one signed word, which limits a.
@ As |bh| <= 64 and the low halves are below 2^16,
@
@     |al*bh + ah*bl| < (64 + |ah|) * 2^16,
@
@ which fits if |ah| <= 2^15 - 64. There is no slack: one
@ below -MONTGOMERY_LIMIT, b = -63*2^16 - 1 overflows it.
.equ MONTGOMERY_LIMIT, (32768 - 64) * 65536

@ ah:al <- the whole of a*b. Clobbers t.
.macro whole_product al, ah, bl, bh, t
    mul    \t, \al, \bh            @: let partial: i32 = \t
    mla    \t, \ah, \bl, \t        @: let partial: i32 = \t
    mul    \al, \al, \bl           @: let partial: u32 = \al
    mul    \ah, \ah, \bh           @: let partial: i32 = \ah
    adds   \al, \al, \t, lsl #16   @: let product_low: u32 = \al
    adc    \ah, \ah, \t, asr #16   @: let product_high: i32 = \ah
.endm

@ ah <- a*b/R (mod q), with a, b and q given in halves.
@ Clobbers al, kl, kh and t; kl and kh may be bl and bh.
@ 19 cycles on the Cortex-M3. (hks23, Algorithm 4)
.macro montgomery_ct al, ah, bl, bh, ql, qh, neg_qinv, kl, kh, t, bound=3*Q/4
    @: begin modmul
    whole_product \al, \ah, \bl, \bh, \t
    montgomery_reduce \al, \ah, \ql, \qh, \neg_qinv, \kl, \kh, \t, \bound
    @: end modmul
.endm

@ ah <- (ah:al)/R (mod q). Clobbers al, kl, kh and t.
.macro montgomery_reduce al, ah, ql, qh, neg_qinv, kl, kh, t, bound
    @ The k that will clear the low word.
    mul    \kh, \al, \neg_qinv     @: let quotient: u32 = \kh
    ubfx   \kl, \kh, #0, #16       @: let quotient_low: u32 = \kl
    asr    \kh, \kh, #16           @: let quotient_high: i32 = \kh

    @ Add the whole of k*q. A mul keeps the carry.
    mul    \t, \kl, \ql            @: let partial: u32 = \t
    adds.w \al, \al, \t            @: let sum_low: u32 = \al
    mul    \t, \kh, \qh            @: let partial: i32 = \t
    adc    \ah, \ah, \t            @: let sum_high: i32 = \ah
    mul    \t, \kl, \qh            @: let partial: i32 = \t
    mla    \t, \kh, \ql, \t        @: let partial: i32 = \t
    adds   \al, \al, \t, lsl #16   @: let sum_low: u32 = \al within 0 .. 0
    adc    \ah, \ah, \t, asr #16   @: let result: i32 = \ah within -\bound .. \bound
.endm
