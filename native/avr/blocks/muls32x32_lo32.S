; int32_t block_muls32x32_lo32(int32_t a, int32_t b);
;
; Runs muls32x32_lo32 alone.
; Returns the low word of a * b, read as signed.

.include "../words.inc"
.include "../multiply.inc"

.equ ZERO, 30

begin_function block_muls32x32_lo32
;: in  a: i32 = r25:r24:r23:r22 secret
;: in  b: i32 = r21:r20:r19:r18 secret
;: out r: i32 = r25:r24:r23:r22
block_muls32x32_lo32:
    save  14, 17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ;: begin multiply
    muls32x32_lo32 14, 22, 18
    word_is product_low, u32, 14
    ;: end multiply

    copy_word 22, 14
    word_is product_low, u32, 22
    clr   r1
    restore 14, 17
    ret
.size block_muls32x32_lo32, . - block_muls32x32_lo32
