@ Dilithium's cs1 and cs2 through the Fermat number transform, after hks24. Constant time.
@
@ c has tau coefficients that are 1 or -1, and a secret's are at most eta in size. So a product's are within
@ tau * eta, which is 78 at level 2 and 120 at level 5. Modulo 257 they are still told apart, and the
@ inverse returns the exact integers. At level 3 they reach 196, which needs a larger modulus.

.syntax unified
.thumb
.include "../dilithium/challenge.inc"

.equ PRODUCT_LOW, -128
.equ PRODUCT_HIGH, 128

stages fnt257_ntt, fnt257_basemul, fnt257_intt
products_within_128
