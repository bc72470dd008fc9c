@ cs1, cs2, ct0 and ct1 through Dilithium's own NTT with approximate Barrett multiplication. Constant time.
@
@ That transform returns up to 27 q, and a pointwise product of two such values may be too large for the
@ inverse. So c, which is used many times, is reduced to 0.75 q. Then a product is below
@ 0.75 * 27 q/512 + q/2 < 0.54 q.

.syntax unified
.thumb
.include "constants.inc"
.include "challenge.inc"

.equ PRODUCT_LOW, -51*Q/100
.equ PRODUCT_HIGH, 51*Q/100

stages dilithium_ntt, dilithium_pointwise, dilithium_intt, prepare=dilithium_reduce
every_challenge_product
