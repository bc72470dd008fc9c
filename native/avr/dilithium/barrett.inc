; Approximate Barrett multiplication (hks23 Algorithm 5, hks24
; Algorithm 16). Needs multiply.inc and multiply_by_q.inc.

; c <- c + (t >> 16), for a signed word t.
.macro add_high_half c, t
    sign_to_r0 \t
    add   \c, \t+2
    adc   \c+1, \t+3
    adc   \c+2, r0
    adc   \c+3, r0
.endm

; c <- a * b (mod q), for any a and a constant |b| < q/2 with
; b_scaled = round(b * 2^32 / q). 129 cycles.
; Words a and b_scaled are in r16 to r23. Clobbers word t and
; register k, which is r16 or above.
;
; The result is a*b - h*q, where h estimates a*b/q. Taking
; h = a*b_scaled / 2^32 exactly would leave at most q/4 either
; way. We round two cross terms down and drop low * low. Each
; takes less than 1 from h, so the result is in -q/4 .. 13q/4.
.macro barrett_mul c, a, b, b_scaled, t, k
    ; The estimate h, from three products of halves.
    muls_16x16_32 \c, \a+2, \b_scaled+2     ; high * high
    word_is high_by_high, i32, \c

    mulsu_16x16_32 \t, \b_scaled+2, \a      ; low * high
    word_is low_by_high, i32, \t
    add_high_half \c, \t
    word_is estimate_part, i32, \c

    mulsu_16x16_32 \t, \a+2, \b_scaled      ; high * low
    word_is high_by_low, i32, \t
    add_high_half \c, \t
    word_is estimate, i32, \c

    ; The result fits a word, so low words are enough.
    muls32xQ_lo32 \t, \c, \k                ; h*q
    word_is multiple, u32, \t
    muls32x32_lo32 \c, \a, \b               ; a*b
    word_is product_low, u32, \c
    sub_word \c, \t
    ;: let result: i32 = r(\c+3):r(\c+2):r(\c+1):r(\c) within -Q/4 .. 13*Q/4
.endm
