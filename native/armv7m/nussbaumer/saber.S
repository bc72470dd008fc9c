@ Saber's matrix-vector and inner products, by the Nussbaumer product (hks24, appendix B). Constant time.
@
@ void saber_matrix_vector(uint16_t product[l][256], const uint16_t matrix[l][l][256], const int16_t secret[l][256]);
@ void saber_inner_product(uint16_t product[256], const uint16_t vector[l][256], const int16_t secret[l][256]);
@ and likewise for lightsaber and firesaber.
@
@ The result is right modulo 2^16, and so modulo Saber's 2^13 and 2^10. The caller masks it.

.syntax unified
.thumb
.include "products.inc"

next_product .req r4
next_public  .req r5
next_secret  .req r6
next_matrix  .req r7
counter      .req r8

@ The stack holds a sum of products, one polynomial's vectors, and the matrices of the whole secret.
.equ VECTORS_OFFSET, VECTOR_BYTES
.equ MATRICES_OFFSET, 2*VECTOR_BYTES

@ Multiplies the next public polynomial by the next one of the secret.
.macro term bihom
    add   r0, sp, #VECTORS_OFFSET
    mov   r1, next_public
    stage forward, nussbaumer_hom_v_16bit

    mov   r0, sp
    mov   r1, next_matrix
    add   r2, sp, #VECTORS_OFFSET
    stage basemul, \bihom

    add   next_public, next_public, #2*256
    add   next_matrix, next_matrix, #MATRIX_BYTES
.endm

@ The body of a function that takes the inner product of the secret with each of `count` vectors of length l.
.macro inner_products count, l
    push  {r4-r8, lr}
    sub   sp, sp, #\l*MATRIX_BYTES
    sub   sp, sp, #MATRICES_OFFSET
    mov   next_product, r0
    mov   next_public, r1
    mov   next_secret, r2

    add   next_matrix, sp, #MATRICES_OFFSET
  .rept \l
    mov   r0, next_matrix
    mov   r1, next_secret
    stage forward_reused, nussbaumer_hom_m_16bit
    add   next_secret, next_secret, #2*256
    add   next_matrix, next_matrix, #MATRIX_BYTES
  .endr

    mov   counter, #\count                          @: let counter: u32 = counter
1:  add   next_matrix, sp, #MATRICES_OFFSET
    term  nussbaumer_bihom
  .rept \l - 1
    term  nussbaumer_bihom_accumulate
  .endr

    mov   r0, next_product
    mov   r1, sp
    stage inverse, nussbaumer_hom_i_16bit

    add   next_product, next_product, #2*256
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne   1b

    add   sp, sp, #MATRICES_OFFSET
    add   sp, sp, #\l*MATRIX_BYTES
    pop   {r4-r8, pc}
.endm

.macro saber_product name, public, bits, count, l, mu
begin_function \name
@: in  \public: u16[\count*\l*256] = [r1] within 0 .. (1<<\bits)-1
@: in  secret: i16[\l*256] = [r2] within -\mu/2 .. \mu/2 secret
@: out product: u16[\count*256] = [r0]
\name:
    inner_products \count, \l
end_function \name
.endm

@             name                      public  bits count l  mu
saber_product lightsaber_matrix_vector, matrix, 13,  2,    2, 10
saber_product saber_matrix_vector,      matrix, 13,  3,    3, 8
saber_product firesaber_matrix_vector,  matrix, 13,  4,    4, 6
saber_product lightsaber_inner_product, vector, 10,  1,    2, 10
saber_product saber_inner_product,      vector, 10,  1,    3, 8
saber_product firesaber_inner_product,  vector, 10,  1,    4, 6
