; int16_t kyber_modmul(int16_t a, uint16_t b,
;                      uint16_t b_scaled);
;
; Returns a * b (mod 3329) by standard Barrett multiplication,
; in constant time. b_scaled is round(b * 2^16 / q).

.include "tables/kyber.inc"
.include "pairs.inc"
.include "barrett.inc"

; Each pair goes by its lower register.
.equ OPERAND, 18
.equ SCALED, 20
.equ CONSTANT, 22
.equ RESULT, 24
.equ MODULUS, 26
.equ ESTIMATE, 14           ; three registers
.equ ZERO, 30

begin_function kyber_modmul
;: in  a: i16 = r25:r24 secret
;: in  b: u16 = r23:r22 within 0 .. Q-1
;: in  b_scaled: u16 = r21:r20
;: out r: i16 = r25:r24 within -3*Q/4 .. 3*Q/4
kyber_modmul:
    save  14, 16
    clr   ZERO              ;: let zero: u8 = r(ZERO)
    set_pair MODULUS, Q
    pair_is q, i16, MODULUS
    movw  OPERAND, r24      ; mulsu reaches only r16 to r23
    pair_is a, i16, OPERAND

    ;: begin modmul
    barrett_mul RESULT, OPERAND, CONSTANT, SCALED, MODULUS, ESTIMATE
    ;: end modmul

    clr   r1
    restore 14, 16
    ret
.size kyber_modmul, . - kyber_modmul
