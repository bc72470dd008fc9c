; How the Montgomery transforms fetch a twiddle factor and multiply by it. Needs transform.inc.

.include "montgomery.inc"

.equ MODULUS_INVERSE, 4
.equ PRODUCT, RESULT - 2

.macro load_modulus
    set_pair MODULUS, Q_INVERSE     ; ldi cannot reach a register below r16
    movw  MODULUS_INVERSE, MODULUS
    pair_is q_inverse, u16, MODULUS_INVERSE
    load_q
.endm

.macro bound_product size
    .set  PRODUCT_BOUND, Q/2 + (\size) * Q / (1 << 17) + 1
.endm

; A table entry is one pair: w * 2^16 mod q, centred, for the factor w.
.macro load_twiddle
    load_flash_pair FACTOR
    pair_is twiddle_montgomery, i16, FACTOR
.endm

; RESULT <- OPERAND * w (mod q). Clobbers SPARE.
.macro multiply_by_twiddle
    pair_is twiddle_montgomery, i16, FACTOR
    ;: begin modmul
    montgomery_mul PRODUCT, OPERAND, FACTOR, MODULUS, MODULUS_INVERSE, SPARE
    ;: end modmul
.endm
