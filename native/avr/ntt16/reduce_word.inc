; How the base products reduce a sum of 32 bits, for a prime q = 256*q1 + 1. Needs transform.inc.
;
; Neither factor of such a product is a constant, which rules out Barrett multiplication. This is Montgomery
; reduction, a byte at a time. As 1/256 = -q1 (mod q), dividing by 256 drops the low byte and subtracts q1
; times that byte from the rest. Two steps would bring the sum down to 16 bits. A third brings it to about
; q/2, so that several can be added up. The inverse transform cancels the factor that this leaves.

.equ TERM_BOUND, Q/2 + 128

; Pair x <- -c / 2^24 (mod q), for a word with |c| / 2^16 + q < 2^15. x is in r16 to r23. Clobbers c.
; 18 cycles.
.macro reduce_word x, c
    mul   \c, MODULUS+1
    sub_pair \c+1, 0
    sbc   \c+3, ZERO
    mul   \c+1, MODULUS+1
    sub_pair \c+2, 0

    ; The last step reads the low byte as signed, which centres the result. If the byte is negative, the one
    ; above counts for one more. So x = c2*q1 - (c3 + carry), at most 128*q1 + 128 in size.
    mov   \x, \c+2
    mov   \x+1, \c+3
    lsl   \x+1
    sbc   \x+1, \x+1                ; c3's sign
    mulsu \x, MODULUS+1
    sbc   r0, \c+3
    sbc   r1, \x+1
    movw  \x, r0
    pair_within result, \x, TERM_BOUND
.endm
