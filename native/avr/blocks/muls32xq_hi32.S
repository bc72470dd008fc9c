; int32_t block_muls32xq_hi32(int32_t a);
;
; Runs muls32xQ_hi32 alone.
; Returns the high word of a * q, which is (a * q) >> 32.

.include "../dilithium/constants.inc"
.include "../words.inc"
.include "../dilithium/multiply_by_q.inc"

.equ ZERO, 17

begin_function block_muls32xq_hi32
;: in  a: i32 = r25:r24:r23:r22 secret
;: out r: i32 = r25:r24:r23:r22 within -(Q+1)/2 .. Q/2
block_muls32xq_hi32:
    push  ZERO
    clr   ZERO              ;: let zero: u8 = r(ZERO)
    copy_word 18, 22
    word_is a, i32, 18

    ;: begin multiply
    muls32xQ_hi32 22, 18, 26, 30, 31
    word_is multiple_high, i32, 22
    ;: end multiply

    clr   r1
    pop   ZERO
    ret
.size block_muls32xq_hi32, . - block_muls32xq_hi32
