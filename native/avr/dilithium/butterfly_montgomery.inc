; How the Montgomery transforms fetch a twiddle factor and multiply by it.

.include "transform.inc"
.include "montgomery.inc"

.equ QUOTIENT, 4
.equ TWIDDLE, 16

; No product of montgomery_mul is larger in size.
.equ PRODUCT_BOUND, 3*Q/4

; A table entry is one word: w * 2^32 mod q, centred, for the factor w.
.macro load_twiddle
    load_flash_word TWIDDLE
    word_is twiddle_montgomery, i32, TWIDDLE
.endm

; RESULT <- OPERAND * w (mod q). The 64-bit product fills SPARE and RESULT. Clobbers OPERAND and QUOTIENT.
.macro multiply_by_twiddle
    word_is twiddle_montgomery, i32, TWIDDLE
    ;: begin modmul
    montgomery_mul SPARE, OPERAND, TWIDDLE, QUOTIENT
    ;: end modmul
.endm
