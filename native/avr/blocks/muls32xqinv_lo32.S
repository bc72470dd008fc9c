; int32_t block_muls32xqinv_lo32(int32_t a);
;
; Runs muls32xQinv_lo32 alone.
; Returns the low word of a * (1/q mod 2^32), read as signed.

.include "../dilithium/constants.inc"
.include "../words.inc"
.include "../dilithium/multiply_by_q.inc"

.equ ZERO, 30

begin_function block_muls32xqinv_lo32
;: in  a: i32 = r25:r24:r23:r22 secret
;: out r: i32 = r25:r24:r23:r22
block_muls32xqinv_lo32:
    clr   ZERO              ;: let zero: u8 = r(ZERO)
    copy_word 18, 22
    word_is a, i32, 18

    ;: begin multiply
    muls32xQinv_lo32 22, 18, 26
    word_is quotient, i32, 22
    ;: end multiply

    clr   r1
    ret
.size block_muls32xqinv_lo32, . - block_muls32xqinv_lo32
