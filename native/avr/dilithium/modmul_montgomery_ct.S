; int32_t dilithium_modmul(int32_t a, int32_t b_montgomery);
;
; Returns a * b (mod q) by Montgomery multiplication, in
; constant time. b_montgomery is b * 2^32 mod q, centred.

.include "constants.inc"
.include "../words.inc"
.include "../multiply.inc"
.include "multiply_by_q.inc"
.include "montgomery.inc"

; Each word goes by its lowest register.
.equ PRODUCT, 8             ; two words,
.equ RESULT, PRODUCT + 4    ; of which this is the high one
.equ CONSTANT, 16
.equ OPERAND, 20
.equ SCRATCH, 24
.equ ZERO, 30

begin_function dilithium_modmul
;: in  a: i32 = r25:r24:r23:r22 secret
;: in  b_montgomery: i32 = r21:r20:r19:r18 within -(Q-1)/2 .. (Q-1)/2
;: out r: i32 = r25:r24:r23:r22 within -3*Q/4 .. 3*Q/4
dilithium_modmul:
    save  8, 17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; mulsu reaches only r16 to r23, so the factors move there.
    copy_word CONSTANT, 18
    word_is b_montgomery, i32, CONSTANT
    copy_word OPERAND, 22
    word_is a, i32, OPERAND

    ;: begin modmul
    montgomery_mul PRODUCT, OPERAND, CONSTANT, SCRATCH
    ;: end modmul

    copy_word 22, RESULT
    word_is result, i32, 22
    clr   r1
    restore 8, 17
    ret
.size dilithium_modmul, . - dilithium_modmul
