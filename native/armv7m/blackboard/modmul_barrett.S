@ a*b mod 17 by Barrett multiplication, with R = 32.
@
@ int32_t blackboard_modmul(int32_t a, int32_t b,
@                           int32_t b_scaled);
@
@ b_scaled is b' = round(b*R/q), so a*b'/R is close to a*b/q,
@ and dividing by R is only a shift. For a = 13 and b = 7:
@
@     b' = round(7*32/17)  = 13
@     h  = round(13*13/32) = 5
@     r  = 13*7 - 5*17     = 6
@
@ Rounding h leaves at most q/2. Rounding b' leaves at most
@ |a|/R * q/2, which is at most q/4. So |r| <= 3q/4.

.syntax unified
.thumb
.include "modmul_constants.inc"

.section .text.blackboard_modmul, "ax", %progbits
.global blackboard_modmul
.type blackboard_modmul, %function

@: in  a: i32 = r0 within -R/2 .. R/2-1 secret
@: in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: in  b_scaled: i32 = r2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
blackboard_modmul:
    movs  r3, #Q                   @: let q: i32 = r3
    @: begin modmul bits=BITS

    @ h = a*b'/R, rounded to nearest.
    mul   r2, r0, r2               @: let estimate_part: i32 = r2
    adds  r2, #R/2                 @: let partial_rounded: i32 = r2
    asrs  r2, #BITS                @: let estimate: i32 = r2

    @ Take that many q from a*b.
    mul   r1, r0, r1               @: let product: i32 = r1
    mul   r2, r2, r3               @: let multiple: i32 = r2
    subs  r0, r1, r2               @: let result: i32 = r0 within -3*Q/4 .. 3*Q/4
    @: end modmul
    bx    lr
.size blackboard_modmul, . - blackboard_modmul
