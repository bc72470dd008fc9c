; Products by the Fermat number transform (hks24 Appendix C.3.3). Dilithium's cs1 and cs2 are at most 78 in size
; at level 2 and 120 at level 5, so their residues modulo 257 determine them.

.include "one_prime.inc"

polynomial_product fnt257, 257

;                       name            ring  count size tau
small_challenge_product dilithium2_cs1, fnt257, 4,   2,  39
small_challenge_product dilithium2_cs2, fnt257, 4,   2,  39
small_challenge_product dilithium5_cs1, fnt257, 7,   2,  60
small_challenge_product dilithium5_cs2, fnt257, 8,   2,  60
