@ The half modulo 3329 of the product modulo 3329 * 7681, after Abdulrahman et al. (ACC+22). Constant time.
@
@ void mod3329_forward(int16_t a[256]);
@ void mod3329_multiply(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@ void mod3329_accumulate(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@ void mod3329_inverse(int16_t a[256]);

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "six_layers.inc"

six_layer_ntt  mod3329_forward, ntt_twiddles, reduces=0
four_by_four   mod3329_multiply, zetas, accumulates=0
four_by_four   mod3329_accumulate, zetas, accumulates=1
six_layer_intt mod3329_inverse, intt_twiddles

@ In RAM, where their loads overlap those of the coefficients.
.section .data.mod3329_ntt_twiddles, "aw", %progbits
.balign 4
ntt_twiddles:
.include "tables/six_layers_ntt_3329.inc"

.section .data.mod3329_zetas, "aw", %progbits
.balign 4
zetas:
.include "tables/six_layers_basemul_3329.inc"

.section .data.mod3329_intt_twiddles, "aw", %progbits
.balign 4
intt_twiddles:
.include "tables/six_layers_intt_3329.inc"
