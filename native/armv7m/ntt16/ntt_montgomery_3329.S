@ Kyber's NTT with Montgomery multiplication. Constant time.
@
@ void kyber_ntt(int16_t a[256]);
@
@ In place, from natural to bit-reversed order. Congruent to FIPS 203's Algorithm 9.
@
@ Nothing is reduced. Seven layers take a bound of 8192 to 22341, which is below 7 q.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "transform_montgomery.inc"

.set UNROLL, 4

begin_function kyber_ntt
@: in  a: i16[256] = [r0] within -8192 .. 8192 secret
@: out a: i16[256] = [r0] within -7*Q .. 7*Q
kyber_ntt:
    begin_transform twiddle_table
    @            layer layers
    forward_pass 0,    3
    forward_pass 3,    2
    forward_pass 5,    2
    end_transform
end_function kyber_ntt

@ In RAM, where its loads overlap those of the coefficients.
.section .data.kyber_ntt_twiddle_table, "aw", %progbits
.balign 4
twiddle_table:
.include "tables/ntt_montgomery_3329.inc"
