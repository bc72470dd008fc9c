; int32_t dilithium_modmul(uint32_t a, int32_t b_multiple0,
;                 int32_t b_multiple1, int32_t b_multiple2);
;
; Returns a * b (mod q) for a below 2^24, in constant time.
; Multiple i is congruent to b * 256^i. The positive multiples
; add up to less than q, and so do the negative ones, so the
; three rows come to less than 255q either way.

.include "constants.inc"
.include "../words.inc"
.include "tuned/bytewise.inc"

.equ ZERO, 2
.equ SUM_HIGH, 18
.equ SUM_LOW, 26
.equ PAIR, 30

; These two take over from multiple 0 when the rows are done.
.equ MINUS_32, 20
.equ MASK, 24

begin_function dilithium_modmul
;: in  a: i32 = r25:r24:r23:r22 within 0 .. (1<<24)-1 secret
;: in  b_multiple0: i32 = r21:r20:r19:r18 within -Q .. Q
;: in  b_multiple1: i32 = r17:r16:r15:r14 within -Q .. Q
;: in  b_multiple2: i32 = r13:r12:r11:r10 within -Q .. Q
;: out r: i32 = r25:r24:r23:r22 within 0 .. 151*Q/100
dilithium_modmul:
    push  ZERO
    push  r17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; mulsu reaches only r16 to r23, so top bytes move there.
    mov   r21, r24          ;: let a: u24 = r21:r23:r22
    movw  r24, r18          ;: let b_multiple0: i24 = r20:r25:r24
    ;: let b_multiple1: i24 = r16:r15:r14
    mov   r17, r12          ;: let b_multiple2: i24 = r17:r11:r10

    ;: begin modmul
    first_signed_row SUM_LOW, SUM_HIGH, r22, r24, r25, r20
    ;: let partial: i32 = r19:r18:r27:r26
    next_signed_row SUM_LOW, SUM_HIGH, r23, r14, r15, r16
    ;: let partial: i32 = r19:r18:r27:r26
    next_signed_row SUM_LOW, SUM_HIGH, r21, r10, r11, r17
    ;: let byte_sum: i32 = r19:r18:r27:r26 within -255*Q .. 255*Q

    ; The fold takes no sign.
    lift  SUM_LOW, SUM_HIGH, 256*Q
    ;: let lifted: u32 = r19:r18:r27:r26
    ldi   MINUS_32, -32     ;: let fold_factor: i8 = r(MINUS_32)
    fold  SUM_LOW, SUM_HIGH, wide=1
    ;: let result: u24 = r18:r27:r26 within 0 .. 151*Q/100
    ;: end modmul

    movw  r22, SUM_LOW
    mov   r24, SUM_HIGH
    clr   r25
    word_is result, i32, 22
    clr   r1
    pop   r17
    pop   ZERO
    ret
.size dilithium_modmul, . - dilithium_modmul
