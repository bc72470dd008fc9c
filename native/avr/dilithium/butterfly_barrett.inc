; How the Barrett transforms fetch a twiddle factor and multiply by it.

.include "transform.inc"
.include "barrett.inc"

.equ TWIDDLE, 4
.equ TWIDDLE_SCALED, 16

; No product of barrett_mul is larger in size.
.equ PRODUCT_BOUND, 13*Q/4

; A table entry is two words: the factor w, centred, and round(w * 2^32 / q).
.macro load_twiddle
    load_flash_word TWIDDLE
    word_is twiddle, i32, TWIDDLE
    load_flash_word TWIDDLE_SCALED
    word_is b_scaled, i32, TWIDDLE_SCALED
.endm

; RESULT <- OPERAND * w (mod q). Clobbers SPARE and SCRATCH.
.macro multiply_by_twiddle
    word_is twiddle, i32, TWIDDLE
    ;: begin modmul
    barrett_mul RESULT, OPERAND, TWIDDLE, TWIDDLE_SCALED, SPARE, SCRATCH
    ;: end modmul
.endm
