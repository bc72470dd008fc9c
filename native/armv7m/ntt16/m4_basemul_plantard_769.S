@ The product of two transformed polynomials modulo 769, with Plantard reduction, after haz24.
@ Constant time on the Cortex-M4.
@
@ void ntt769_precompute(int16_t b_twisted[128], const int16_t b[256]);
@ void ntt769_asymmetric(int16_t c[256], const int16_t a[256], const int16_t b[256], const int16_t b_twisted[128]);
@ void ntt769_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);

.syntax unified
.thumb
.include "tables/constants_769.inc"
.include "m4_asymmetric.inc"

precompute ntt769_precompute, zetas
asymmetric ntt769_asymmetric
basemul    ntt769_basemul, ntt769_precompute, ntt769_asymmetric

.section .rodata.ntt769_zetas, "a", %progbits
.balign 4
zetas:
.include "tables/basemul_plantard_769.inc"
