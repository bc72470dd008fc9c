@ Kyber's inverse NTT with Montgomery multiplication. Constant time.
@
@ void kyber_intt(int16_t a[256]);
@
@ In place, from bit-reversed to natural order. The output is 2^16 times FIPS 203's Algorithm 10.
@ That factor cancels the one that the base product leaves.
@
@ Nothing is reduced before the twist. The first pass takes a bound of 9 q/8 to 9 q, and the second to 32386,
@ which just fits 16 bits. Three more layers stay below 41000, so the twist's products are below 7 q/8.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "transform_montgomery.inc"

.equ WIDTH, 2
.set UNROLL, 2

begin_function kyber_intt
@: in  a: i16[256] = [r0] within -9*Q/8 .. 9*Q/8 secret
@: out a: i16[256] = [r0] within -7*Q/8 .. 7*Q/8
kyber_intt:
    begin_transform twiddle_table
    @            layer layers
    inverse_pass 0,    3
    inverse_pass 3,    1
    inverse_pass 4,    3
    end_transform
end_function kyber_intt

@ In RAM, where its loads overlap those of the coefficients.
.section .data.kyber_intt_twiddle_table, "aw", %progbits
.balign 4
twiddle_table:
.include "tables/intt_montgomery_3329.inc"
