@ Dilithium's cs1 and cs2 through the NTT modulo 769, after haz24 section 4.1. Constant time.
@
@ void dilithium2_cs1(int32_t product[4][256], const int32_t c[256], const int32_t vector[4][256]);
@
@ and likewise for the others. A product's coefficients are within tau * eta: 78, 196 and 120 at the three
@ levels. The modulus tells apart everything within 384, so they always come out exactly.

.syntax unified
.thumb
.include "products_plantard.inc"

@                  moduli symbol          tau length least most
plantard_challenge 1,     dilithium2_cs1, 39, 4,     -2,   2,   secret
plantard_challenge 1,     dilithium2_cs2, 39, 4,     -2,   2,   secret
plantard_challenge 1,     dilithium3_cs1, 49, 5,     -4,   4,   secret
plantard_challenge 1,     dilithium3_cs2, 49, 6,     -4,   4,   secret
plantard_challenge 1,     dilithium5_cs1, 60, 7,     -2,   2,   secret
plantard_challenge 1,     dilithium5_cs2, 60, 8,     -2,   2,   secret
