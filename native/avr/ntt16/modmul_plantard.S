; int16_t kyber_modmul(int16_t a, uint32_t b_plantard);
;
; Returns a * b (mod 3329) by signed Plantard multiplication
; (Plantard 2021; Huang et al. 2022), in constant time.
; b_plantard is (-b * 2^32 mod q) / q mod 2^32.
;
; With k = a * b_plantard mod 2^32, k*q / 2^32 is within a
; small fraction of an integer congruent to a*b. The high half
; of k is enough to find it: adding 2^3 first outweighs both
; that fraction and the low half, so rounding down is exact.
; On Arm this takes two multiplications. Here it takes eleven.

.include "tables/kyber.inc"
.include "pairs.inc"

; Each pair or word goes by its lowest register.
.equ FRACTION, 16           ; a word
.equ CONSTANT, 20           ; a word, as it arrives
.equ CONSTANT_HIGH, 26
.equ OPERAND, 22
.equ MODULUS, 20
.equ HIGH, 24               ; three registers
.equ ZERO, 30

begin_function kyber_modmul
;: in  a: i16 = r25:r24 secret
;: in  b_plantard: u32 = r23:r22:r21:r20
;: out r: i16 = r25:r24 within -(Q+1)/2 .. (Q-1)/2
kyber_modmul:
    save  16, 17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; mulsu reaches only r16 to r23, so a moves there.
    movw  CONSTANT_HIGH, CONSTANT+2
    movw  OPERAND, r24
    pair_is a, i16, OPERAND

    ;: begin modmul
    mulsu_16x16_32 FRACTION, OPERAND, CONSTANT
    word_is partial, i32, FRACTION
    mac_16x16_lo16 FRACTION+2, OPERAND, CONSTANT_HIGH, add, adc
    word_is fraction, i32, FRACTION

    ; Should this wrap, the result changes by exactly q.
    ;: let rounding: i16 = 8
    add_constant FRACTION+2, 8
    pair_is fraction_rounded, i16, FRACTION+2
    set_pair MODULUS, Q
    pair_is q, i16, MODULUS
    mulsu_16x16_hi16 HIGH, FRACTION+2, MODULUS, 0
    ;: let multiple: i32 = Q * r(FRACTION+3):r(FRACTION+2)
    pair_within result, HIGH+1, (Q+1)/2
    ;: end modmul

    mov   r24, HIGH+1
    mov   r25, HIGH+2
    pair_is result, i16, 24
    clr   r1
    restore 16, 17
    ret
.size kyber_modmul, . - kyber_modmul
