; Montgomery multiplication, in Seiler's subtracting form
; (hks23 Algorithm 6, hks24 Algorithm 15). Needs multiply.inc
; and multiply_by_q.inc.

; Word c+4 <- a * b / 2^32 (mod q), for any a and |b| < q/2.
; 168 cycles. Words a and b are in r16 to r23. Clobbers words
; c, a and t.
;
; With k = a*b/q mod 2^32, the low words of a*b and k*q are
; equal, so the difference of their high words is exactly
; (a*b - k*q) / 2^32. The first term is at most q/4 in size
; and the second q/2, so the result is in -3q/4 .. 3q/4.
.macro montgomery_mul c, a, b, t
    muls32x32_64 \c, \a, \b, \t             ; a*b
    word_is product_low, u32, \c
    word_is product_high, i32, \c+4

    ; From here on, the registers of a are scratch.
    muls32xQinv_lo32 \t, \c, \a             ; k
    word_is quotient, i32, \t

    muls32xQ_hi32 \c, \t, \a, \a+2, \a+3    ; k*q
    word_is multiple_high, i32, \c
    sub_word \c+4, \c
    ;: let result: i32 = r(\c+7):r(\c+6):r(\c+5):r(\c+4) within -3*Q/4 .. 3*Q/4
.endm
