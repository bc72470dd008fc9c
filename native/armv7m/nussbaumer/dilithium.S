@ Dilithium's challenge c times t0 or t1, by the Nussbaumer product (hks24, section 3.2.2). Constant time.
@
@ void dilithium2_ct0(int32_t product[k][256], const int32_t c[256], const int32_t vector[k][256]);
@ and likewise for ct1, and for levels 3 and 5. hks24 itself uses only the first.
@
@ At most tau coefficients of c are 1 or -1, and the rest are 0. So no coefficient of the product exceeds tau
@ times the vector's largest, which is at most 60 * 2^12 < 2^18. That is well inside the 24 bits that the
@ product keeps, so it is the exact integer, and needs no reduction modulo q.

.syntax unified
.thumb
.include "products.inc"

.macro challenge_product name, k, tau, low, high, secrecy
begin_function \name
@: in  c: i32[256] = [r1] within -1 .. 1 \secrecy
@: in  vector: i32[\k*256] = [r2] within \low .. \high \secrecy
@: out product: i32[\k*256] = [r0] within -\tau*\high .. \tau*\high
\name:
    multiply_each \k
end_function \name
.endm

@                 name            k  tau  low    high
challenge_product dilithium2_ct0, 4, 39,  -4095, 4096, secret
challenge_product dilithium3_ct0, 6, 49,  -4095, 4096, secret
challenge_product dilithium5_ct0, 8, 60,  -4095, 4096, secret
challenge_product dilithium2_ct1, 4, 39,  0,     1023
challenge_product dilithium3_ct1, 6, 49,  0,     1023
challenge_product dilithium5_ct1, 8, 60,  0,     1023
