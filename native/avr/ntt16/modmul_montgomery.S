; int16_t kyber_modmul(int16_t a, int16_t b_montgomery);
;
; Returns a * b (mod 3329) by Montgomery multiplication, in
; constant time. b_montgomery is b * 2^16 mod q, centred.

.include "tables/kyber.inc"
.include "pairs.inc"
.include "montgomery.inc"

; Each pair goes by its lower register.
.equ OPERAND, 18            ; and then k
.equ MODULUS, 20
.equ CONSTANT, 22
.equ PRODUCT, 24            ; two pairs,
.equ RESULT, PRODUCT + 2    ; of which this is the high one
.equ MODULUS_INVERSE, 30
.equ ZERO, 17

begin_function kyber_modmul
;: in  a: i16 = r25:r24 secret
;: in  b_montgomery: i16 = r23:r22 within -(Q-1)/2 .. (Q-1)/2
;: out r: i16 = r25:r24 within -3*Q/4 .. 3*Q/4
kyber_modmul:
    push  ZERO
    clr   ZERO              ;: let zero: u8 = r(ZERO)
    set_pair MODULUS, Q
    pair_is q, i16, MODULUS
    set_pair MODULUS_INVERSE, Q_INVERSE
    pair_is q_inverse, u16, MODULUS_INVERSE
    movw  OPERAND, r24      ; mulsu reaches only r16 to r23
    pair_is a, i16, OPERAND

    ;: begin modmul
    montgomery_mul PRODUCT, OPERAND, CONSTANT, MODULUS, MODULUS_INVERSE, OPERAND
    ;: end modmul

    movw  r24, RESULT
    pair_is result, i16, 24
    clr   r1
    pop   ZERO
    ret
.size kyber_modmul, . - kyber_modmul
