; void dilithium_pointwise(int32_t c[256], const int32_t a[256], const int32_t b[256]);
; void dilithium_pointwise_accumulate(int32_t c[256], const int32_t a[256], const int32_t b[256]);
;
; c <- a * b / 2^32 and c <- c + a * b / 2^32 (mod q), coefficient by coefficient and in constant time, with
; Montgomery multiplication. The Montgomery inverse NTT cancels the factor.
;
; Both factors are at most 7q in size, as the NTT leaves them, so |a*b| / 2^32 < q/10 and a product stays
; within the 3q/4 of montgomery_mul. The inverse takes that as it is. A sum is centred, so it never grows.

.include "pointwise.inc"
.include "montgomery.inc"

.equ QUOTIENT, 4
.equ FACTOR, 16

.macro multiply_coefficients
    load_next OPERAND, Y
    word_is coefficient, i32, OPERAND
    load_next FACTOR, X
    word_is b, i32, FACTOR
    ;: begin modmul
    montgomery_mul SPARE, OPERAND, FACTOR, QUOTIENT
    ;: end modmul
.endm

begin_function dilithium_pointwise
;: in  a: i32[256] = [r23:r22] within -7*Q .. 7*Q secret
;: in  b: i32[256] = [r21:r20] within -7*Q .. 7*Q secret
;: out c: i32[256] = [r25:r24] within -3*Q/4 .. 3*Q/4
dilithium_pointwise:
    pointwise accumulate=0, centred=0
.size dilithium_pointwise, . - dilithium_pointwise

begin_function dilithium_pointwise_accumulate
;: in  c: i32[256] = [r25:r24] within -7*Q .. 7*Q secret
;: in  a: i32[256] = [r23:r22] within -7*Q .. 7*Q secret
;: in  b: i32[256] = [r21:r20] within -7*Q .. 7*Q secret
;: out c: i32[256] = [r25:r24] within -(Q-1)/2 .. (Q-1)/2
dilithium_pointwise_accumulate:
    pointwise accumulate=1, centred=1
.size dilithium_pointwise_accumulate, . - dilithium_pointwise_accumulate
