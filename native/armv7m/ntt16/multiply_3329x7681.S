@ A product modulo x^256 + 1 and 3329 * 7681, through two Montgomery NTTs, after ACC+22. Constant time.
@
@ void polymul_multiply(int32_t c[256], const int16_t a[256], const int16_t b[256]);
@
@ The inverse modulo 3329 ends within 7/8 of that prime. So the CRT gives the product over the integers
@ wherever that is within 12783776, and otherwise a number congruent to it.

.syntax unified
.thumb
.include "products_montgomery.inc"

.equ LIMIT, 7*3329/8 + 3329*(7681/2)

begin_function polymul_multiply
@: in  a: i16[256] = [r1] within -4096 .. 4095 secret
@: in  b: i16[256] = [r2] within -4096 .. 4095 secret
@: out c: i32[256] = [r0] within -LIMIT .. LIMIT
polymul_multiply:
    montgomery_products 1, 1, ntt3329x7681_crt
end_function polymul_multiply
