; int64_t block_muls32x32_64(int32_t a, int32_t b);
;
; Runs muls32x32_64 alone.
; Returns a * b in full, for signed a and b.

.include "../words.inc"
.include "../multiply.inc"

.equ ZERO, 30

begin_function block_muls32x32_64
;: in  a: i32 = r25:r24:r23:r22 secret
;: in  b: i32 = r21:r20:r19:r18 secret
;: out r: i64 = r25:r24:r23:r22:r21:r20:r19:r18
block_muls32x32_64:
    save  8, 17
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; mulsu reaches only r16 to r23, so the factors move there.
    copy_word 16, 18
    word_is b, i32, 16
    copy_word 20, 22
    word_is a, i32, 20

    ;: begin multiply
    muls32x32_64 8, 20, 16, 24
    long_is product, i64, 8
    ;: end multiply

    copy_word 18, 8
    copy_word 22, 12
    long_is product, i64, 18
    clr   r1
    restore 8, 17
    ret
.size block_muls32x32_64, . - block_muls32x32_64
