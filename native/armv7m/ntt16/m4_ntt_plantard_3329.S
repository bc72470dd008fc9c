@ Kyber's NTT with Plantard multiplication, after haz24. Constant time on the Cortex-M4.
@
@ void kyber_ntt(int16_t a[256]);
@
@ In place, from natural to bit-reversed order. Congruent to FIPS 203's Algorithm 9.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "m4_transform.inc"

plantard_ntt kyber_ntt, ntt_twiddles

.section .rodata.kyber_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/m4_ntt_plantard_3329.inc"
