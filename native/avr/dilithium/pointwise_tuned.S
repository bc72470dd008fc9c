; void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
; void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
;
; c <- a * b / 2^32 and c <- c + a * b / 2^32 (mod q), coefficient by coefficient and in constant time. c may be a
; or b. The factors are first folded to three unsigned bytes, so their product takes 9 byte products, not 16, and
; has no signs to extend. Montgomery reduction then goes a byte at a time, where q needs no inverse.

.include "constants.inc"
.include "../words.inc"
.include "../loops.inc"
.include "tuned/offsets.inc"
.include "tuned/bytewise.inc"
.include "tuned/product.inc"

; WORD <- the coefficient at Z plus the result. The lifted sum is below 17q, and its fold below 1.02q. Taking
; CENTRE off again leaves -0.75q .. 0.28q.
.macro accumulate
    .set  CENTRE, CENTRE_BYTE << 16
    ld    WORD, Z
    ldd   WORD+1, Z+1
    ldd   WORD+2, Z+2
    ldd   WORD+3, Z+3
    add_word WORD, RESULT
    ;: begin reduce
    lift  WORD, WORD+2, 8*Q+CENTRE
    fold  WORD, WORD+2, wide=0
    subi  WORD+2, CENTRE_BYTE
    sbc   WORD+3, WORD+3
    ;: end reduce
.endm

.macro pointwise output, then
    enter_product                   ; Z walks over c, Y over a and X over b
    set_counter 0                   ; counts 256, as the first dec wraps to 255
.Lcoefficient\@:
    load_factor coefficient, Y
    movw  FIRST, WORD
    mov   FIRST+2, WORD+2
    load_factor b, X
    multiply_and_reduce
    \then
    .irp byte, 0, 1, 2, 3
    st    Z+, \output+\byte
    .endr
    repeat .Lcoefficient\@, counter, COUNTER
    leave_transform
.endm

begin_function dilithium_pointwise
;: in  a: i32[256] = [r23:r22] within -7*Q .. 7*Q secret
;: in  b: i32[256] = [r21:r20] within -7*Q .. 7*Q secret
;: out c: i32[256] = [r25:r24] within -(Q-1) .. Q/400
dilithium_pointwise:
    pointwise RESULT
.size dilithium_pointwise, . - dilithium_pointwise

begin_function dilithium_pointwise_accumulate
;: in  c: i32[256] = [r25:r24] within -7*Q .. 7*Q secret
;: in  a: i32[256] = [r23:r22] within -7*Q .. 7*Q secret
;: in  b: i32[256] = [r21:r20] within -7*Q .. 7*Q secret
;: out c: i32[256] = [r25:r24] within -3*Q/4 .. 3*Q/4
dilithium_pointwise_accumulate:
    pointwise WORD, then=accumulate
.size dilithium_pointwise_accumulate, . - dilithium_pointwise_accumulate
