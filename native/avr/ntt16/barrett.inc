; Standard Barrett multiplication with R = 2^16 (hks24
; Appendix C.2). Needs Q and pairs.inc.
;
; The paper's text names the half-approximate variant, but its
; products reach 11q/4, and seven layers of them overflow 16
; bits. The cycle count that it prints is this variant's.

; c <- a * b (mod q), for any a and a constant 0 <= b < q with
; b_scaled = round(b * 2^16 / q). Pairs a and b_scaled are in
; r16 to r23, and pair q holds q. Clobbers t to t+2. 37 cycles,
; or 32 if `short` lets it use that q's low byte is 1.
;
; The result is a*b - h*q with h = round(a * b_scaled / 2^16).
; Rounding h leaves at most q/2. Rounding b_scaled leaves at
; most |a| * q / 2^17, which is at most q/4.
;
; Centring b would change b_scaled by 2^16 and h by a, and the
; result not at all. Unsigned, it has no sign to extend.
.macro barrett_mul c, a, b, b_scaled, q, t, short=0
    mulsu_16x16_hi16 \t, \a, \b_scaled, 1       ; h
    pair_is estimate, i16, \t+1

    ; The result fits a pair, so low halves are enough.
    mul_16x16_lo16 \c, \a, \b                   ; a*b
    pair_is product_low, u16, \c
    ;: let multiple: u16 = Q * r(\t+2):r(\t+1)
    .if \short
    sub_pair \c, \t+1                           ; h*1
    mul   \t+1, \q+1                            ; h0*q1
    sub   \c+1, r0
    .else
    mac_16x16_lo16 \c, \t+1, \q, sub, sbc       ; h*q
    .endif
    pair_within result, \c, 3*Q/4
.endm
