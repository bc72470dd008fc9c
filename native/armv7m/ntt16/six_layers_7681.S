@ The half modulo 7681 of the product modulo 3329 * 7681, after Abdulrahman et al. (ACC+22). Constant time.
@
@ void mod7681_forward(int16_t a[256]);
@ void mod7681_multiply(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@ void mod7681_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@ void mod7681_inverse(int16_t a[256]);

.syntax unified
.thumb
.include "tables/constants_7681.inc"
.include "six_layers.inc"

six_layer_ntt  mod7681_forward, ntt_twiddles, reduces=1
four_by_four   mod7681_multiply, zetas, accumulates=0
four_by_four   mod7681_accumulate, zetas, accumulates=1
six_layer_intt mod7681_inverse, intt_twiddles

@ In RAM, where their loads overlap those of the coefficients.
.section .data.mod7681_ntt_twiddles, "aw", %progbits
.balign 4
ntt_twiddles:
.include "tables/six_layers_ntt_7681.inc"

.section .data.mod7681_zetas, "aw", %progbits
.balign 4
zetas:
.include "tables/six_layers_basemul_7681.inc"

.section .data.mod7681_intt_twiddles, "aw", %progbits
.balign 4
intt_twiddles:
.include "tables/six_layers_intt_7681.inc"
