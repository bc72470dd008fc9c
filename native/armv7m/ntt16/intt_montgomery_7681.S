@ The inverse NTT modulo 7681 with Montgomery multiplication. Constant time.
@
@ void ntt7681_intt(int16_t a[256]);
@
@ In place, from bit-reversed to natural order. The output is 2^16 times the polynomial.
@ That factor cancels the one that the base product leaves.
@
@ Two layers take any 16-bit numbers to at most 2^17. The third adds products within 1.5 q to tops that have
@ been reduced, which gives 2.51 q. Two more layers reach 3.84 q, where 16 bits hold 4.26 q. The last three
@ stay below 6.15 q, so the twist's products are below 7 q/8.

.syntax unified
.thumb
.include "tables/constants_7681.inc"
.include "transform_montgomery.inc"

.equ WIDTH, 1

begin_function ntt7681_intt
@: in  a: i16[256] = [r0] secret
@: out a: i16[256] = [r0] within -7*Q/8 .. 7*Q/8
ntt7681_intt:
    begin_transform twiddle_table
    @            layer layers
    inverse_pass 0,    3, reduces=1
    inverse_pass 3,    2
    inverse_pass 5,    3
    end_transform
end_function ntt7681_intt

@ In RAM, where its loads overlap those of the coefficients.
.section .data.ntt7681_intt_twiddle_table, "aw", %progbits
.balign 4
twiddle_table:
.include "tables/intt_montgomery_7681.inc"
