; Multiplication with one multiple of the constant for each
; byte of the operand. Needs constants.inc.
;
; Let w_i = w * 256^i (mod q). For the three bytes of a,
;     a * w = a0*w_0 + a1*w_1 + a2*w_2   (mod q).
; That sum of nine byte products already fits 32 bits, so no
; quotient is estimated. A fold brings it back to 24.
;
; A word here is two pairs of registers, `low` and `high`,
; which need not be neighbours. The user of these macros names
; ZERO, a pair PAIR, a register MASK from r16 up, and
; MINUS_32, which holds -32 and is one of r16 to r23.

; Word <- word + value, for pairs from r16 up. A multiple of
; 2^24 needs only the top register, and a cycle.
.macro lift low, high, value
    .if (\value) & 0xff
    subi  \low, -(\value) & 0xff
    sbci  \low+1, (-(\value) >> 8) & 0xff
    .elseif (\value) & 0xffffff
    subi  \low+1, (-(\value) >> 8) & 0xff
    .endif
    .if (\value) & 0xffffff
    sbci  \high, (-(\value) >> 16) & 0xff
    sbci  \high+1, (-(\value) >> 24) & 0xff
    .elseif \value
    subi  \high+1, (-(\value) >> 24) & 0xff
    .endif
.endm

; The word's low three bytes <- a number congruent to the
; word, which is unsigned. As 2^23 = 8191 (mod q), that is its
; low 23 bits plus 8191*h, where h is the bits above them.
; The word's top register is one of r16 to r23.
;
; A word below 2^31 takes 8 cycles and ends below 1.26q. Any
; other is `wide`, takes 12, and ends below 1.51q.
.macro fold low, high, wide
    lsl   \high
    rol   \high+1           ;: let high_bits: u8 = r(\high+1)
    .if \wide
    sbc   MASK, MASK        ; all ones if h has a ninth bit
    .endif
    lsr   \high

    ; 8191*h = -h - 256 * (-32*h): one chain of borrows.
    mulsu MINUS_32, \high+1
    sub   \low, \high+1
    sbc   \low+1, r0
    sbc   \high, r1
    .if \wide
    add   \low+1, MASK      ; 8191 * 256 = 0x1fff00
    andi  MASK, 0x1f
    adc   \high, MASK
    .endif
.endm

; Word <- byte * w_i, for a w_i whose bytes are w0, w1 and a
; signed w2. `byte` and w2 are in r16 to r23. 11 cycles.
.macro first_signed_row low, high, byte, w0, w1, w2
    mul   \byte, \w0
    movw  \low, r0
    mulsu \w2, \byte
    movw  \high, r0
    mul   \byte, \w1
    add   \low+1, r0
    adc   \high, r1
    adc   \high+1, ZERO
.endm

; The same, added to the word. 14 cycles.
.macro next_signed_row low, high, byte, w0, w1, w2
    mul   \byte, \w0
    movw  PAIR, r0
    mulsu \w2, \byte
    add   \low, PAIR
    adc   \low+1, PAIR+1
    adc   \high, r0
    adc   \high+1, r1
    mul   \byte, \w1
    add   \low+1, r0
    adc   \high, r1
    adc   \high+1, ZERO
.endm
