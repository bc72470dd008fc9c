; int32_t dilithium_modmul(int32_t a, int32_t b,
;                          int32_t b_scaled);
;
; Returns a * b (mod q) by approximate Barrett multiplication,
; in constant time. b_scaled is round(b * 2^32 / q).

.include "constants.inc"
.include "../words.inc"
.include "../multiply.inc"
.include "multiply_by_q.inc"
.include "barrett.inc"

; Each word goes by its lowest register.
.equ CONSTANT, 8
.equ RESULT, 12
.equ SCALED, 16
.equ OPERAND, 20
.equ SCRATCH, 24
.equ ZERO, 30
.equ Q_BYTE, 31             ; one register

begin_function dilithium_modmul
;: in  a: i32 = r25:r24:r23:r22 secret
;: in  b: i32 = r21:r20:r19:r18 within -(Q-1)/2 .. (Q-1)/2
;: in  b_scaled: i32 = r17:r16:r15:r14
;: out r: i32 = r25:r24:r23:r22 within -Q/4 .. 13*Q/4
dilithium_modmul:
    save  8, 17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; mulsu reaches only r16 to r23, so the factors move there.
    copy_word CONSTANT, 18
    word_is b, i32, CONSTANT
    copy_word OPERAND, 22
    word_is a, i32, OPERAND
    movw  SCALED+2, r16     ; high half first: the words overlap
    movw  SCALED, r14
    word_is b_scaled, i32, SCALED

    ;: begin modmul
    barrett_mul RESULT, OPERAND, CONSTANT, SCALED, SCRATCH, Q_BYTE
    ;: end modmul

    copy_word 22, RESULT
    word_is result, i32, 22
    clr   r1
    restore 8, 17
    ret
.size dilithium_modmul, . - dilithium_modmul
