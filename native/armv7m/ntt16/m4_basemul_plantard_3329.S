@ The product of two transformed polynomials modulo 3329, with Plantard reduction, after haz24.
@ Constant time on the Cortex-M4.
@
@ void kyber_precompute(int16_t b_twisted[128], const int16_t b[256]);
@ void kyber_asymmetric(int16_t c[256], const int16_t a[256], const int16_t b[256], const int16_t b_twisted[128]);
@ void kyber_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256], const int16_t b_twisted[128]);
@ void kyber_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "m4_asymmetric.inc"

precompute kyber_precompute, zetas
asymmetric kyber_asymmetric
asymmetric kyber_accumulate, accumulates=1
basemul    kyber_basemul, kyber_precompute, kyber_asymmetric

.section .rodata.kyber_zetas, "a", %progbits
.balign 4
zetas:
.include "tables/basemul_plantard_3329.inc"
