@ Kyber's inverse NTT with Plantard multiplication, after haz24. Constant time on the Cortex-M4.
@
@ void kyber_intt(int16_t a[256]);
@
@ In place, from bit-reversed to natural order. The output is -2^32 times FIPS 203's Algorithm 10, centred.
@ That factor cancels the one that the base product leaves.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "m4_transform.inc"

plantard_intt kyber_intt, intt_twiddles

.section .rodata.kyber_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/m4_intt_plantard_3329.inc"
