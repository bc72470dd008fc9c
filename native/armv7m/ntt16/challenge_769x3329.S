@ Dilithium's ct0 and ct1 through the NTTs modulo 769 and 3329, after haz24 section 4.2. Constant time.
@
@ void dilithium2_ct0(int32_t product[4][256], const int32_t c[256], const int32_t vector[4][256]);
@
@ and likewise for the others. A product's coefficients are within 60 * 4096 = 245760. The two moduli tell
@ apart everything within 1280000, so they always come out exactly. t1 is public, and so is c in verification.

.syntax unified
.thumb
.include "products_plantard.inc"

@                  moduli symbol          tau length least  most
plantard_challenge 2,     dilithium2_ct0, 39, 4,     -4095, 4096, secret
plantard_challenge 2,     dilithium2_ct1, 39, 4,     0,     1023
plantard_challenge 2,     dilithium3_ct0, 49, 6,     -4095, 4096, secret
plantard_challenge 2,     dilithium3_ct1, 49, 6,     0,     1023
plantard_challenge 2,     dilithium5_ct0, 60, 8,     -4095, 4096, secret
plantard_challenge 2,     dilithium5_ct1, 60, 8,     0,     1023
