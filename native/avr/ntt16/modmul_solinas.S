; uint16_t kyber_modmul(uint16_t a, uint16_t b);
;
; Returns a * b mod 3329, in 0 .. q-1, by Solinas reduction, in
; constant time (after Yaman, Mert, Ozturk and Savas 2021).
;
; q = 2^12 - 2^9 - 2^8 + 1, so each nibble of the product above
; bit 12 is worth a short sum of powers of two:
;
;     2^12 =  2^9 + 2^8 - 1
;     2^16 = -2^10 - 2^4 - 2^2      (mod q)
;     2^20 = -2^6 + 2^2 + 1
;
; The reduction thus needs only shifts and additions. That
; suits hardware, but the AVR shifts by one bit at a time.

.include "tables/kyber.inc"
.include "pairs.inc"
.include "reduce.inc"

; Each pair goes by its lower register.
.equ SUM, 18                ; the product's low pair
.equ HIGH, 20               ; and its third byte
.equ CONSTANT, 22
.equ OPERAND, 24
.equ NIBBLE, 24
.equ ZERO, 26

; SUM <- SUM + x with `add` and `adc`, or SUM - x with `sub`
; and `sbc`, for a byte x.
.macro apply_byte x, first, next
    \first SUM, \x
    \next SUM+1, ZERO
.endm

; Replaces SUM's top nibble n by n * (2^9 + 2^8 - 1).
.macro fold_top_nibble
    mov   NIBBLE, SUM+1
    swap  NIBBLE
    andi  NIBBLE, 0x0f
    andi  SUM+1, 0x0f
    apply_byte NIBBLE, sub, sbc
    add   SUM+1, NIBBLE
    lsl   NIBBLE
    add   SUM+1, NIBBLE
.endm

; x <- 4x, for a byte below 64.
.macro quadruple x
    lsl   \x
    lsl   \x
.endm

; `waiting` masks the bits of HIGH that are not yet folded in.
.macro sum_within low, high, waiting=0
    ;: let folded_low: i16 = r(SUM+1):r(SUM) within \low .. \high
    ;: let folded: i32 = r(SUM+1):r(SUM) + ((r(HIGH) & \waiting) << 16)
.endm

begin_function kyber_modmul
;: in  a: u16 = r25:r24 within 0 .. Q-1 secret
;: in  b: u16 = r23:r22 within 0 .. Q-1
;: out r: u16 = r25:r24 within 0 .. Q-1
kyber_modmul:
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ;: begin modmul
    mul_16x16_32 SUM, OPERAND, CONSTANT
    word_is product, u32, SUM   ; below 11 * 2^20

    fold_top_nibble
    sum_within 0, 4095+15*767, 0xff

    ; Bits 16 to 19, times -2^10 - 2^2 - 2^4.
    mov   NIBBLE, HIGH
    andi  NIBBLE, 0x0f
    quadruple NIBBLE
    sub   SUM+1, NIBBLE
    apply_byte NIBBLE, sub, sbc
    quadruple NIBBLE
    apply_byte NIBBLE, sub, sbc
    sum_within -15*1044, 4095+15*767, 0xf0

    ; Bits 20 to 23, times 1 + 2^2 - 2^6. The last is two
    ; places short of a whole byte's shift.
    swap  HIGH
    andi  HIGH, 0x0f
    mov   NIBBLE+1, HIGH
    apply_byte HIGH, add, adc
    quadruple HIGH
    apply_byte HIGH, add, adc
    clr   NIBBLE
    .rept 2
    lsr   NIBBLE+1
    ror   NIBBLE
    .endr
    sub_pair SUM, NIBBLE
    sum_within -15*1044-10*59, 4095+15*767

    ; 5q makes the sum positive, and it stays below 2^15.
    add_constant SUM, 5*Q
    fold_top_nibble
    sum_within 0, 4095+7*767

    normalise SUM, NIBBLE
    ;: let result: u16 = r(SUM+1):r(SUM) within 0 .. Q-1
    ;: end modmul

    movw  r24, SUM
    pair_is result, u16, 24
    clr   r1
    ret
.size kyber_modmul, . - kyber_modmul
