@ a*b mod 3329 by Plantard multiplication. Constant time.
@
@ int32_t kyber_modmul(int32_t a, int32_t b_plantard);
@
@ B is at most q - 1, so the limits on a*B allow any a from
@ -137 q to 230 q. haz24 prints -157 q, which is too far:
@ a = -459205 is the first to go wrong.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "../function.inc"
.include "plantard.inc"

begin_function kyber_modmul
@: in  a: i32 = r0 within -137*Q .. 230*Q secret
@: in  b_plantard: i32 = r1
@: out r: i32 = r0 within -(Q+1)/2 .. (Q-1)/2
kyber_modmul:
    plantard_constants r2, r3
    @        a   b'  q   2^ALPHA
    plantard r0, r1, r2, r3
    bx    lr
end_function kyber_modmul
