; Numbers of 16 bits, and products of them.
;
; A pair is two registers in a row, low byte first, and goes
; by the number of the lower, which is even. As in
; multiply.inc, a0 is the low byte of a, and every product
; clobbers r1:r0.

.include "../words.inc"
.include "../multiply.inc"

.equ INT16_MAX, 32767

; Tells the pictures what pair p holds. It makes no code.
.macro pair_is name, type, p
    ;: let \name: \type = r(\p+1):r(\p)
.endm

; The same for a signed pair of at most `bound` in size.
.macro pair_within name, p, bound
    ;: let \name: i16 = r(\p+1):r(\p) within -(\bound) .. \bound
.endm

; p <- value, for a pair in r16 or above.
.macro set_pair p, value
    ldi   \p, lo8(\value)
    ldi   \p+1, hi8(\value)
.endm

; c <- c + a
.macro add_pair c, a
    add   \c, \a
    adc   \c+1, \a+1
.endm

; c <- c - a
.macro sub_pair c, a
    sub   \c, \a
    sbc   \c+1, \a+1
.endm

; p <- p + value, for a pair in r16 or above. The AVR has no
; addi, so this subtracts the negative.
.macro add_constant p, value
    subi  \p, lo8(-(\value))
    sbci  \p+1, hi8(-(\value))
.endm

; p <- the pair at `pointer`, which is X, Y or Z and moves on
; to the next one.
.macro load_next p, pointer
    ld    \p, \pointer+
    ld    \p+1, \pointer+
.endm

; The pair at `pointer` <- p. The pointer moves on likewise.
.macro store_next p, pointer
    st    \pointer+, \p
    st    \pointer+, \p+1
.endm

; c <- a * b mod 2^16, whatever their signs. 9 cycles.
.macro mul_16x16_lo16 c, a, b
    mul   \a, \b            ; a0*b0
    movw  \c, r0
    mul   \a, \b+1          ; a0*b1
    add   \c+1, r0
    mul   \a+1, \b          ; a1*b0
    add   \c+1, r0
.endm

; c <- c + a * b mod 2^16 with `add` and `adc` as its last two
; arguments, or c - a * b with `sub` and `sbc`. 10 cycles.
.macro mac_16x16_lo16 c, a, b, first, next
    mul   \a, \b            ; a0*b0
    \first \c, r0
    \next \c+1, r1
    mul   \a, \b+1          ; a0*b1
    \first \c+1, r0
    mul   \a+1, \b          ; a1*b0
    \first \c+1, r0
.endm

; Registers t+2:t+1 <- a * b / 2^16, for signed a and unsigned
; b in r16 to r23. Register t gets byte 1 of the product, and
; is even. 17 cycles to round down, 18 to the nearest.
.macro mulsu_16x16_hi16 t, a, b, nearest
    mul   \a, \b+1          ; a0*b1
    movw  \t, r0
    mul   \a, \b            ; a0*b0, for its high byte
    add   \t, r1
    adc   \t+1, ZERO        ; no carry out: a0*b < 2^24
    mulsu \a+1, \b          ; a1*b0, with its sign in carry,
    sbc   \t+2, \t+2        ; which starts byte 3
    add   \t, r0
    adc   \t+1, r1
    adc   \t+2, ZERO
    mulsu \a+1, \b+1        ; a1*b1
    .if \nearest
    lsl   \t                ; bit 15 says to round up
    adc   \t+1, r0
    .else
    add   \t+1, r0
    .endif
    adc   \t+2, r1
.endm

; Word c <- c + a * b, both signed and in r16 to r23.
; 22 cycles.
.macro macs_16x16_32 c, a, b
    muls  \a+1, \b+1        ; a1*b1
    add_pair \c+2, 0
    mul   \a, \b            ; a0*b0
    add_pair \c, 0
    adc   \c+2, ZERO
    adc   \c+3, ZERO
    add_signed_row \c, \a+1, \b
    add_signed_row \c, \b+1, \a
.endm
