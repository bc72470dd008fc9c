@ Dilithium's cs1 and cs2 through the Fermat number transform, after AHKS22. Constant time on the Cortex-M4.
@ challenge_products.S says why the results are exact at levels 2 and 5.
@
@ The transform packs its results into the first half of an array. So c's twisted coefficients, which every
@ product needs, are kept in the second half of c.

.syntax unified
.thumb
.include "../dilithium/challenge.inc"

.equ PRODUCT_LOW, -128
.equ PRODUCT_HIGH, 128
.equ TWISTED, 512

begin_function fnt257_twist_challenge
@: in  c: i16[256] = [r0] secret
@: out c: i16[256+128] = [r0]
fnt257_twist_challenge:
    mov   r1, r0
    add   r0, r0, #TWISTED
    b     fnt257_precompute
end_function fnt257_twist_challenge

begin_function fnt257_times_challenge
@: in  c: i16[256+128] = [r1] within -128 .. 128 secret
@: in  a: i16[256] = [r2] within -128 .. 128 secret
@: out product: i32[256] = [r0] within -(1 << 15) .. 1 << 15
fnt257_times_challenge:
    mov   r3, r1
    mov   r1, r2
    mov   r2, r3
    add   r3, r3, #TWISTED
    b     fnt257_asymmetric
end_function fnt257_times_challenge

stages fnt257_ntt, fnt257_times_challenge, fnt257_intt, fnt257_twist_challenge
products_within_128
