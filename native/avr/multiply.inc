; Wide products from the AVR's 8 x 8 bit multiplier, under the
; names that hks24 Table 22 gives them. Needs words.inc.
;
; In the comments, a0 is the low byte of a, and the product
; a1*b2 is added at byte 1 + 2. Each macro keeps its inputs,
; which must not overlap its output, and clobbers r1:r0.

; c <- a * b, both unsigned and of 16 bits. 16 cycles.
.macro mul_16x16_32 c, a, b
    mul   \a+1, \b+1        ; a1*b1
    movw  \c+2, r0
    mul   \a, \b            ; a0*b0
    movw  \c, r0
    mul   \a+1, \b          ; a1*b0
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
    mul   \a, \b+1          ; a0*b1
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
.endm

; c <- c + x * y * 2^8, for a signed byte x and an unsigned
; byte y, both in r16 to r23. 6 cycles.
.macro add_signed_row c, x, y
    mulsu \x, \y            ; its sign lands in carry,
    sbc   \c+3, ZERO        ; which extends it to byte 3
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
.endm

; c <- a * b, for signed a and unsigned b of 16 bits, both in
; r16 to r23, which is all that mulsu can reach. 17 cycles.
.macro mulsu_16x16_32 c, a, b
    mulsu \a+1, \b+1        ; a1*b1
    movw  \c+2, r0
    mul   \a, \b            ; a0*b0
    movw  \c, r0
    add_signed_row \c, \a+1, \b     ; a1*b0
    mul   \a, \b+1          ; a0*b1
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
.endm

; c <- a * b, both signed, of 16 bits and in r16 to r23.
; 18 cycles.
.macro muls_16x16_32 c, a, b
    muls  \a+1, \b+1        ; a1*b1
    movw  \c+2, r0
    mul   \a, \b            ; a0*b0
    movw  \c, r0
    add_signed_row \c, \a+1, \b     ; a1*b0
    add_signed_row \c, \b+1, \a     ; a0*b1
.endm

; c <- a * b mod 2^32. Signs do not matter to the low word,
; and only 10 of the 16 byte products reach it. 36 cycles.
.macro muls32x32_lo32 c, a, b
    mul   \a, \b            ; a0*b0
    movw  \c, r0
    mul   \a+1, \b+1        ; a1*b1
    movw  \c+2, r0

    mul   \a, \b+1          ; a0*b1
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
    mul   \a+1, \b          ; a1*b0
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO

    mul   \a, \b+2          ; a0*b2
    add   \c+2, r0
    adc   \c+3, r1
    mul   \a+2, \b          ; a2*b0
    add   \c+2, r0
    adc   \c+3, r1

    mul   \a, \b+3          ; a0*b3
    add   \c+3, r0
    mul   \a+1, \b+2        ; a1*b2
    add   \c+3, r0
    mul   \a+2, \b+1        ; a2*b1
    add   \c+3, r0
    mul   \a+3, \b          ; a3*b0
    add   \c+3, r0
.endm

; c <- c + t * 2^16, for c of 64 bits and a signed word t.
.macro add_cross_term c, t
    sign_to_r0 \t
    add_word \c+2, \t
    adc   \c+6, r0
    adc   \c+7, r0
.endm

; c <- a * b in full, for signed words in r16 to r23. The
; product fills eight registers from c. Clobbers word t.
;
; It is the sum of four products of 16-bit halves, the high
; halves signed and the low ones not. 86 cycles, where hks24
; goes row by row in 102.
.macro muls32x32_64 c, a, b, t
    mul_16x16_32 \c, \a, \b             ; low * low
    word_is partial, u32, \c
    muls_16x16_32 \c+4, \a+2, \b+2      ; high * high
    long_is partial, i64, \c

    mulsu_16x16_32 \t, \b+2, \a         ; low * high
    word_is partial, i32, \t
    add_cross_term \c, \t
    long_is partial, i64, \c

    mulsu_16x16_32 \t, \a+2, \b         ; high * low
    word_is partial, i32, \t
    add_cross_term \c, \t
.endm
