@ A product modulo x^256 + 1 and 2^24, by Nussbaumer's transform and Toeplitz Toom-4 (hks24). Constant time.
@
@ void polymul_multiply(int32_t c[256], const int32_t a[256], const int32_t b[256]);
@
@ Any coefficients will do, and c is centred. It serves every modulus 2^k up to k = 24, and no further: the
@ eight bits above are spent on dividing by 8 and by 32.

.syntax unified
.thumb
.include "products.inc"

begin_function polymul_multiply
@: in  a: i32[256] = [r1] secret
@: in  b: i32[256] = [r2] secret
@: out c: i32[256] = [r0] within -PRODUCT_LIMIT .. PRODUCT_LIMIT-1
polymul_multiply:
    multiply_each 1
end_function polymul_multiply
