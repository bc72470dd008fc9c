; Full reduction modulo q. Needs constants.inc.

; w <- w - value, for a word in r16 or above. The carry is set if that borrows.
.macro sub_constant w, value
    subi  \w, lo8((\value) >> 0)
    sbci  \w+1, lo8((\value) >> 8)
    sbci  \w+2, lo8((\value) >> 16)
    sbci  \w+3, lo8((\value) >> 24)
.endm

; w <- the value nearest to zero that is congruent to w, for |w| <= 127q. Clobbers registers t and k.
; All are r16 or above. It finds (w + (q-1)/2) mod q, then takes (q-1)/2 off again. 36 cycles.
.macro centre w, t, k
    ; Another 127q makes the word positive, and it stays below 255q < 2^31.
    sub_constant \w, -(127*Q+Q/2)

    ; q is just below 2^23, so t = w >> 23 is the quotient by q or one less.
    mov   \k, \w+2
    mov   \t, \w+3
    lsl   \k
    rol   \t

    ; w - t*q is in 0 .. 2q.
    ldi   \k, lo8(Q >> 8)
    mul   \t, \k
    sub   \w, \t
    sbc   \w+1, r0
    sbc   \w+2, r1
    sbc   \w+3, ZERO
    ldi   \k, lo8(Q >> 16)
    mul   \t, \k
    sub   \w+2, r0
    sbc   \w+3, r1

    ; Take off one q more, and give it back through a mask if that borrowed.
    sub_constant \w, Q
    sbc   \t, \t                    ; the mask; the carry stays
    mov   \k, \t
    andi  \t, lo8(Q >> 8)
    andi  \k, lo8(Q >> 16)
    adc   \w, ZERO                  ; the carry is q's low byte, 1
    adc   \w+1, \t
    adc   \w+2, \k
    adc   \w+3, ZERO

    sub_constant \w, Q/2
    ;: let result: i32 = r(\w+3):r(\w+2):r(\w+1):r(\w) within -(Q-1)/2 .. (Q-1)/2
.endm
