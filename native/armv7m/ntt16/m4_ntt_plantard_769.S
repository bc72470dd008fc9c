@ The NTT modulo 769 with Plantard multiplication, after haz24. Constant time on the Cortex-M4.
@
@ void ntt769_ntt(int16_t a[256]);
@
@ In place, from natural to bit-reversed order. The root is 7. Seven layers leave 128 residues
@ of two coefficients each, as in Kyber.

.syntax unified
.thumb
.include "tables/constants_769.inc"
.include "m4_transform.inc"

plantard_ntt ntt769_ntt, ntt_twiddles

.section .rodata.ntt769_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/m4_ntt_plantard_769.inc"
