; void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
; void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
;
; c <- a * b and c <- c + a * b (mod q), coefficient by coefficient and in constant time, with approximate
; Barrett multiplication. Both take the NTT's output as it is, and centre c for the inverse.
;
; Barrett multiplication wants b' = round(b * R / q), with R = 2^32, and here b is no constant. No division is
; needed, though: with e = b*R mod q, centred, b' * q is exactly b*R - e. So b' = -e / q mod R. Finding it
; costs more than the product itself, which is why Montgomery wins at this one task.

.include "pointwise.inc"
.include "barrett.inc"

.equ FACTOR, 4
.equ FACTOR_SCALED, 16

; w <- value, for a word in r16 or above.
.macro load_constant w, value
    ldi   \w, lo8((\value) >> 0)
    ldi   \w+1, lo8((\value) >> 8)
    ldi   \w+2, lo8((\value) >> 16)
    ldi   \w+3, lo8((\value) >> 24)
.endm

.macro multiply_coefficients
    ;: begin prepare
    load_next OPERAND, X
    centre OPERAND, SCRATCH, COUNTER
    word_is b, i32, OPERAND

    ; -e is b times the constant -R mod q, which is one more Barrett multiplication.
    load_constant FACTOR_SCALED, MINUS_R
    copy_word FACTOR, FACTOR_SCALED
    load_constant FACTOR_SCALED, MINUS_R_SCALED
    barrett_mul RESULT, OPERAND, FACTOR, FACTOR_SCALED, SPARE, SCRATCH
    copy_word FACTOR, OPERAND
    word_is b, i32, FACTOR
    copy_word OPERAND, RESULT
    centre OPERAND, SCRATCH, COUNTER

    muls32xQinv_lo32 FACTOR_SCALED, OPERAND, SCRATCH
    word_is b_scaled, i32, FACTOR_SCALED
    ;: end prepare

    load_next OPERAND, Y
    word_is coefficient, i32, OPERAND
    ;: begin modmul
    barrett_mul RESULT, OPERAND, FACTOR, FACTOR_SCALED, SPARE, SCRATCH
    ;: end modmul
.endm

begin_function dilithium_pointwise
;: in  a: i32[256] = [r23:r22] within -27*Q .. 27*Q secret
;: in  b: i32[256] = [r21:r20] within -27*Q .. 27*Q secret
;: out c: i32[256] = [r25:r24] within -(Q-1)/2 .. (Q-1)/2
dilithium_pointwise:
    pointwise accumulate=0, centred=1
.size dilithium_pointwise, . - dilithium_pointwise

begin_function dilithium_pointwise_accumulate
;: in  c: i32[256] = [r25:r24] within -27*Q .. 27*Q secret
;: in  a: i32[256] = [r23:r22] within -27*Q .. 27*Q secret
;: in  b: i32[256] = [r21:r20] within -27*Q .. 27*Q secret
;: out c: i32[256] = [r25:r24] within -(Q-1)/2 .. (Q-1)/2
dilithium_pointwise_accumulate:
    pointwise accumulate=1, centred=1
.size dilithium_pointwise_accumulate, . - dilithium_pointwise_accumulate
