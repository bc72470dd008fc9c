; Products by the NTT modulo 769 (hks24 Appendix C.3.3). At level 3, Dilithium's cs1 and cs2 reach 196 in size,
; which is too much for 257.

.include "one_prime.inc"

polynomial_product ntt769, 769

;                       name            ring  count size tau
small_challenge_product dilithium3_cs1, ntt769, 5,   4,  49
small_challenge_product dilithium3_cs2, ntt769, 6,   4,  49
