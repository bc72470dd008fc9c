@ From residues modulo 769 and 3329 to integers, with Plantard multiplication (haz24, Algorithm 6).
@ Constant time.
@
@ void ntt769x3329_crt(int32_t u[256], const int16_t residues[2][256]);
@
@ u must not overlap the residues.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "tables/crt_plantard.inc"
.include "plantard.inc"
.include "crt.inc"

.macro load_constants
    plantard_constants modulus, helper
    ldr.w factor, =Q0_INVERSE                       @: let b_plantard: i32 = factor
.endm

.macro divide_by_q0
    plantard u1, factor, modulus, helper
.endm

begin_function ntt769x3329_crt
@: in  residues: i16[512] = [r1] secret
@: out u: i32[256] = [r0] within -32768-Q0*(Q/2) .. 32767+Q0*(Q/2)
ntt769x3329_crt:
    combine str, 4
end_function ntt769x3329_crt
