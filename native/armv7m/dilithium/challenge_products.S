@ cs1, cs2, ct0 and ct1 through Dilithium's own NTT. Which transforms and product run is chosen when linking.
@
@ The forward transform must return at most 16 q, as Montgomery's and floor Barrett's do. A pointwise product
@ of two such values is below q, so nothing is reduced between the stages.

.syntax unified
.thumb
.include "constants.inc"
.include "challenge.inc"

.equ PRODUCT_LOW, -3*Q/4
.equ PRODUCT_HIGH, 5*Q/4

stages dilithium_ntt, dilithium_pointwise, dilithium_intt
every_challenge_product
