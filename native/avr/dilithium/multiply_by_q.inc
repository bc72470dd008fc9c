; Products with Dilithium's q = 0x007fe001 and with
; 1/q mod 2^32 = 0x03802001, under the names that hks24
; Table 22 gives them. Needs constants.inc and words.inc.
;
; Both constants end in the byte 1, so the first row of each
; product is a itself. Each macro keeps a and clobbers r1:r0.

; c <- a * q mod 2^32 (hks23 Algorithm 8). Clobbers register
; k, which is r16 or above for ldi. 23 cycles.
.macro muls32xQ_lo32 c, a, k
    ;: let q: i32 = Q
    copy_word \c, \a

    ldi   \k, lo8(Q >> 8)   ; q1 = 0xe0
    ;: let q_byte1: u8 = r(\k)
    mul   \a, \k            ; a0*q1
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
    mul   \a+1, \k          ; a1*q1
    add   \c+2, r0
    adc   \c+3, r1
    mul   \a+2, \k          ; a2*q1
    add   \c+3, r0

    ldi   \k, lo8(Q >> 16)  ; q2 = 0x7f
    ;: let q_byte2: u8 = r(\k)
    mul   \a, \k            ; a0*q2
    add   \c+2, r0
    adc   \c+3, r1
    mul   \a+1, \k          ; a1*q2
    add   \c+3, r0
.endm

; c <- a * (1/q) mod 2^32. Clobbers register k, which is r16
; or above. 27 cycles.
.macro muls32xQinv_lo32 c, a, k
    ;: let q_inverse: u32 = Q_INVERSE
    copy_word \c, \a

    ldi   \k, lo8(Q_INVERSE >> 8)
    ;: let q_inverse_byte1: u8 = r(\k)
    mul   \a, \k            ; a0 * 0x20
    add   \c+1, r0
    adc   \c+2, r1
    adc   \c+3, ZERO
    mul   \a+1, \k          ; a1 * 0x20
    add   \c+2, r0
    adc   \c+3, r1
    mul   \a+2, \k          ; a2 * 0x20
    add   \c+3, r0

    ldi   \k, lo8(Q_INVERSE >> 16)
    ;: let q_inverse_byte2: u8 = r(\k)
    mul   \a, \k            ; a0 * 0x80
    add   \c+2, r0
    adc   \c+3, r1
    mul   \a+1, \k          ; a1 * 0x80
    add   \c+3, r0

    ldi   \k, lo8(Q_INVERSE >> 24)
    ;: let q_inverse_byte3: u8 = r(\k)
    mul   \a, \k            ; a0 * 0x03
    add   \c+3, r0
.endm

; c <- (a * q) >> 32, for signed a. Clobbers the pair t, and
; registers q1 and q2, which are r16 or above. 51 cycles.
;
; Word c is bytes 4 to 7 of the product. The bytes below are
; needed for their carries: t holds bytes 2 and 3.
.macro muls32xQ_hi32 c, a, t, q1, q2
    ;: let q: i32 = Q
    ldi   \q1, lo8(Q >> 8)
    ;: let q_byte1: u8 = r(\q1)
    ldi   \q2, lo8(Q >> 16)
    ;: let q_byte2: u8 = r(\q2)
    mul   \a+1, \q1         ; a1*q1
    movw  \t, r0
    mul   \a+2, \q2         ; a2*q2
    movw  \c, r0

    mul   \a, \q1           ; a0*q1
    add   r0, \a+1          ; a1*1, which ends byte 1
    adc   \t, r1
    adc   \t+1, ZERO        ; no carry out, as a1*q1 < 0xe000
    add   \t, \a+2          ; a2*1
    adc   \t+1, \a+3        ; a3*1
    adc   \c, ZERO
    adc   \c+1, ZERO

    mul   \a, \q2           ; a0*q2
    add   \t, r0
    adc   \t+1, r1
    adc   \c, ZERO
    adc   \c+1, ZERO
    mul   \a+1, \q2         ; a1*q2
    add   \t+1, r0
    adc   \c, r1
    adc   \c+1, ZERO
    mul   \a+2, \q1         ; a2*q1
    add   \t+1, r0
    adc   \c, r1
    adc   \c+1, ZERO        ; the sum so far is below 2^48

    mul   \a+3, \q1         ; a3*q1
    add   \c, r0
    adc   \c+1, r1
    clr   \c+2              ; clr keeps the carry
    adc   \c+2, ZERO
    mul   \a+3, \q2         ; a3*q2
    add   \c+1, r0
    adc   \c+2, r1

    ; That read a negative a as a + 2^32, which leaves c too
    ; large by q. A mask takes it off without a branch.
    cp    \q2, \a+3         ; carry if a3 > 0x7f
    sbc   \c+3, \c+3        ; the mask; the carry stays
    and   \q1, \c+3
    and   \q2, \c+3
    sbc   \c, ZERO          ; the carry is q's low byte, 1
    sbc   \c+1, \q1
    sbc   \c+2, \q2
    sbc   \c+3, \c+3        ; |c| < 2^22, so this is its sign
.endm
