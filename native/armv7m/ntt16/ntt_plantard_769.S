@ The NTT modulo 769 with Plantard multiplication, after haz24. Constant time.
@
@ void ntt769_ntt(int16_t a[256]);
@
@ In place, from natural to bit-reversed order. The root is 7. Seven layers leave 128 residues
@ of two coefficients each, as in Kyber.

.syntax unified
.thumb
.include "tables/constants_769.inc"
.include "transform_plantard.inc"

plantard_ntt ntt769_ntt, ntt_twiddles

.section .rodata.ntt769_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_plantard_769.inc"
