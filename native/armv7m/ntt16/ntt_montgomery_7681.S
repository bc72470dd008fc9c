@ The NTT modulo 7681 with Montgomery multiplication. Constant time.
@
@ void ntt7681_ntt(int16_t a[256]);
@
@ In place, from natural to bit-reversed order. The root is 62, and all eight layers are done.
@
@ Sixteen bits hold only 4.26 q. Five layers take a bound of 8192 to 32480, which just fits, and two more to
@ 44310. The last layer adds products below 6440 to tops that have been reduced, which stays below 2 q.

.syntax unified
.thumb
.include "tables/constants_7681.inc"
.include "transform_montgomery.inc"

begin_function ntt7681_ntt
@: in  a: i16[256] = [r0] within -8192 .. 8192 secret
@: out a: i16[256] = [r0] within -2*Q .. 2*Q
ntt7681_ntt:
    begin_transform twiddle_table
    @            layer layers
    forward_pass 0,    3
    forward_pass 3,    2
    forward_pass 5,    3, reduces=1
    end_transform
end_function ntt7681_ntt

@ In RAM, where its loads overlap those of the coefficients.
.section .data.ntt7681_ntt_twiddle_table, "aw", %progbits
.balign 4
twiddle_table:
.include "tables/ntt_montgomery_7681.inc"
