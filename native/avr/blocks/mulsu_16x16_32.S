; int32_t block_mulsu_16x16_32(int16_t a, uint16_t b);
;
; Runs mulsu_16x16_32 alone.
; Returns a * b, for signed a and unsigned b.

.include "../words.inc"
.include "../multiply.inc"

.equ ZERO, 30

begin_function block_mulsu_16x16_32
;: in  a: i16 = r25:r24 secret
;: in  b: u16 = r23:r22 secret
;: out r: i32 = r25:r24:r23:r22
block_mulsu_16x16_32:
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ; The factors must be in r16 to r23, clear of the product.
    movw  r20, r24          ;: let a: i16 = r21:r20
    movw  r18, r22          ;: let b: u16 = r19:r18

    ;: begin multiply
    mulsu_16x16_32 22, 20, 18
    word_is product, i32, 22
    ;: end multiply

    clr   r1
    ret
.size block_mulsu_16x16_32, . - block_mulsu_16x16_32
