; Dilithium's products with the challenge c, by the 32-bit Barrett NTT (hks24 Table 27). The largest,
; 60 * 2^12, is far below q/2. A vector of eight polynomials is half of the ATmega1284P's RAM, so the
; products take its place.

.include "../words.inc"
.include "../drivers.inc"

.macro product name, count, size, tau
    challenge_product \name, \count, \size, \tau, 32, dilithium_ntt, dilithium_pointwise, dilithium_intt
.endm

;       name         count  size  tau
product dilithium2_cs1, 4,     2, 39
product dilithium2_cs2, 4,     2, 39
product dilithium2_ct0, 4,  4096, 39
product dilithium3_cs1, 5,     4, 49
product dilithium3_cs2, 6,     4, 49
product dilithium3_ct0, 6,  4096, 49
product dilithium5_cs1, 7,     2, 60
product dilithium5_cs2, 8,     2, 60
product dilithium5_ct0, 8,  4096, 60
