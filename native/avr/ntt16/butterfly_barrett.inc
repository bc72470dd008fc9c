; How the Barrett transforms fetch a twiddle factor and multiply by it. Needs transform.inc, and SHORT_BARRETT
; for barrett_mul's last argument.

.include "barrett.inc"

.equ TWIDDLE, 4
.equ ESTIMATE, 8

.macro load_modulus
    load_q
.endm

.macro bound_product size
    .set  PRODUCT_BOUND, Q/2 + (\size) * Q / (1 << 17) + 1
.endm

; A table entry is two pairs: the factor w, and round(w * 2^16 / q).
.macro load_twiddle
    load_flash_pair TWIDDLE
    pair_is twiddle, u16, TWIDDLE
    load_flash_pair FACTOR
    pair_is b_scaled, u16, FACTOR
.endm

; RESULT <- OPERAND * w (mod q).
.macro multiply_by_twiddle
    pair_is twiddle, u16, TWIDDLE
    ;: begin modmul
    barrett_mul RESULT, OPERAND, TWIDDLE, FACTOR, MODULUS, ESTIMATE, SHORT_BARRETT
    ;: end modmul
.endm
