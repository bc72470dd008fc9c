; Montgomery multiplication with R = 2^16, in Seiler's
; subtracting form. Needs Q and pairs.inc.

; Pair c+2 <- a * b / 2^16 (mod q), for any a and |b| < q/2.
; Pairs q and q_inverse hold q and 1/q mod 2^16. Pairs a, b, q
; and k are in r16 to r23. Clobbers pairs c and k. 42 cycles.
;
; With k = a*b/q mod 2^16, the low halves of a*b and k*q are
; equal, so (a*b - k*q) / 2^16 is exact. The second term is at
; most q/2 in size, and the first |a| * q / 2^17 <= q/4.
.macro montgomery_mul c, a, b, q, q_inverse, k
    muls_16x16_32 \c, \a, \b                    ; a*b
    word_is product, i32, \c
    mul_16x16_lo16 \k, \c, \q_inverse           ; k
    pair_is quotient, i16, \k
    ;: let multiple: i32 = Q * r(\k+1):r(\k)

    ; Subtract k*q, all but k0*q0. That is below 2^16, and
    ; would only clear the low half.
    mul   \k, \q+1          ; k0*q1
    sub_pair \c+1, 0
    sbc   \c+3, ZERO
    mulsu \k+1, \q          ; k1*q0, with its sign in carry
    adc   \c+3, ZERO
    sub_pair \c+1, 0
    sbc   \c+3, ZERO
    mulsu \k+1, \q+1        ; k1*q1
    sub_pair \c+2, 0
    pair_within result, \c+2, 3*Q/4
.endm
