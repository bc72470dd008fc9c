@ The inverse NTT modulo 769 with Plantard multiplication, after haz24. Constant time on the Cortex-M4.
@
@ void ntt769_intt(int16_t a[256]);
@
@ In place, from bit-reversed to natural order. The output is -2^32 times the polynomial, centred.
@ That factor cancels the one that the base product leaves.

.syntax unified
.thumb
.include "tables/constants_769.inc"
.include "m4_transform.inc"

plantard_intt ntt769_intt, intt_twiddles

.section .rodata.ntt769_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/m4_intt_plantard_769.inc"
