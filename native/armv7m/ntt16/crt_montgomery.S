@ From residues modulo 3329 and 7681 to integers, with Montgomery multiplication. Constant time.
@
@ void ntt3329x7681_crt(int32_t u[256], const int16_t residues[2][256]);
@ void ntt3329x7681_crt_low(int16_t u[256], const int16_t residues[2][256]);
@
@ The second keeps only the low 16 bits, which is all that Saber needs. u must not overlap the residues.

.syntax unified
.thumb
.include "tables/constants_7681.inc"
.include "tables/crt_montgomery.inc"
.include "montgomery.inc"
.include "crt.inc"

.macro load_constants
    montgomery_constants modulus, helper
    ldr.w factor, =Q0_INVERSE                       @: let b_montgomery: i32 = factor
.endm

@ Saber's sums can fill 98.4% of the modulus, so the quotient must be centred, and a Montgomery product is
@ only within q. A second reduction brings that within q/2 + 1/8, and the constant allows for both.
.macro divide_by_q0
    montgomery u1, factor, u, modulus, helper
    @: begin reduce
    montgomery_reduce u1, u, modulus, helper
    @: let result: i32 = u1 within -(Q-1)/2 .. (Q-1)/2
    @: end reduce
.endm

begin_function ntt3329x7681_crt
@: in  residues: i16[512] = [r1] secret
@: out u: i32[256] = [r0] within -32768-Q0*(Q/2) .. 32767+Q0*(Q/2)
ntt3329x7681_crt:
    combine str, 4
end_function ntt3329x7681_crt

begin_function ntt3329x7681_crt_low
@: in  residues: i16[512] = [r1] secret
@: out u: i16[256] = [r0]
ntt3329x7681_crt_low:
    combine strh, 2
end_function ntt3329x7681_crt_low
