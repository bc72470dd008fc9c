; Arithmetic modulo the Fermat prime 257. Needs transform.inc.
;
; As 256 = -1 (mod 257), a number is congruent to the alternating sum of its bytes. A reduction is thus a few
; additions, with no multiplication. The first three layers' twiddle factors are powers of two, but they are
; multiplied like the rest: a shift moves one byte by one bit in a cycle, and a mul takes only two.

.equ PRODUCT, 8

.macro load_modulus
    load_q
.endm

; See multiply_by_twiddle.
.macro bound_product size
    .set  PRODUCT_BOUND, 255 + (\size) / 256 + 1
.endm

; A table entry is the factor itself, in one byte. None is 256.
.macro load_twiddle
    lpm   FACTOR, Z+                ;: let twiddles: u16 = Z
    ;: let twiddle: u8 = r(FACTOR)
.endm

; p <- the signed byte x.
.macro extend_byte p, x
    mov   \p, \x
    lsl   \x
    sbc   \p+1, \p+1
.endm

; p <- p + x - y, for unsigned bytes x and y.
.macro add_difference p, x, y
    add   \p, \x
    adc   \p+1, ZERO
    sub   \p, \y
    sbc   \p+1, ZERO
.endm

; RESULT <- OPERAND * w (mod 257). The product has three bytes. The low two differ by at most 255, and the
; signed one on top is at most |OPERAND| / 256 + 1 in size. 14 cycles.
.macro multiply_by_twiddle
    ;: let twiddle: u8 = r(FACTOR)
    ;: begin modmul
    mul   OPERAND, FACTOR
    movw  PRODUCT, r0
    mulsu OPERAND+1, FACTOR
    add   PRODUCT+1, r0
    adc   r1, ZERO                  ;: let product: i24 = r1:r(PRODUCT+1):r(PRODUCT)
    extend_byte RESULT, r1
    add_difference RESULT, PRODUCT, PRODUCT+1
    pair_within result, RESULT, 383
    ;: end modmul
.endm

; Pair x <- -c (mod 257), for any word c: that is c3 - c2 + c1 - c0, where c3 is signed. Clobbers c.
; 9 cycles.
.equ TERM_BOUND, 128 + 2*255
.macro reduce_word x, c
    extend_byte \x, \c+3
    add_difference \x, \c+1, \c+2
    sub   \x, \c
    sbc   \x+1, ZERO
    pair_within result, \x, TERM_BOUND
.endm
