@ Saber's products through the NTTs modulo 3329 and 7681, after Abdulrahman et al. (ACC+22). Constant time.
@
@ void saber_matrix_vector(uint16_t product[3][256], const uint16_t matrix[3][3][256], const int16_t secret[3][256]);
@ void saber_inner_product(uint16_t product[256], const uint16_t vector[3][256], const int16_t secret[3][256]);
@
@ and likewise for the other two sizes. Only the low 13 bits of a result have meaning.
@
@ Saber's moduli are powers of two, which have no NTT, so the sums are worked out over the integers. With the
@ public operand centred, a sum is within rank * 256 * 4096 * most: at most 12582912. The CRT is exact up to
@ 12783776, so no input can go wrong. There is no room for a secret beyond its range.

.syntax unified
.thumb
.include "products_montgomery.inc"

.macro saber_products name, rank, most
begin_function \name\()_matrix_vector
@: in  matrix:  u16[256*\rank*\rank] = [r1]
@: in  secret:  i16[256*\rank] = [r2] within -\most .. \most secret
@: out product: u16[256*\rank] = [r0]
\name\()_matrix_vector:
    montgomery_products \rank, \rank, ntt3329x7681_crt_low
end_function \name\()_matrix_vector

begin_function \name\()_inner_product
@: in  vector:  u16[256*\rank] = [r1]
@: in  secret:  i16[256*\rank] = [r2] within -\most .. \most secret
@: out product: u16[256] = [r0]
\name\()_inner_product:
    montgomery_products 1, \rank, ntt3329x7681_crt_low
end_function \name\()_inner_product
.endm

@              name        rank most
saber_products lightsaber, 2,   5
saber_products saber,      3,   4
saber_products firesaber,  4,   3
