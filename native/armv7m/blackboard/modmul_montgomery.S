@ a*b mod 17 by Montgomery multiplication, with R = 32.
@
@ int32_t blackboard_modmul(int32_t a, int32_t b_montgomery);
@
@ Adding the right multiple of q makes a product divisible by
@ R. b_montgomery is b*R mod q, centred, so the division only
@ takes that R out again. For a = 13 and b = 7:
@
@     bR = 7*32 mod 17    = 3
@     p  = 13*3           = 39
@     k  = 39*15 mod 32   = 9
@     r  = (39 + 9*17)/32 = 6
@
@ |p|/R is at most q/4, and with k signed, |k*q|/R is at most
@ q/2. So |r| <= 3q/4.

.syntax unified
.thumb
.include "modmul_constants.inc"

.section .text.blackboard_modmul, "ax", %progbits
.global blackboard_modmul
.type blackboard_modmul, %function

@: in  a: i32 = r0 within -R/2 .. R/2-1 secret
@: in  b_montgomery: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
blackboard_modmul:
    movs  r2, #Q                   @: let q: i32 = r2
    movs  r3, #NEG_Q_INVERSE       @: let neg_q_inverse: i32 = r3
    @: begin modmul bits=BITS
    mul   r0, r0, r1               @: let product: i32 = r0

    @ k = -p/q mod R: keep five bits, with a sign.
    mul   r1, r0, r3
    sbfx  r1, r1, #0, #BITS        @: let quotient: i32 = r1

    @ Adding k*q clears the low five bits,
    mla   r0, r1, r2, r0           @: let sum: i32 = r0
                                   @: let sum_low: u32 = r0 & (R-1) within 0 .. 0
    @ so shifting them out loses nothing.
    asrs  r0, #BITS                @: let result: i32 = r0 within -3*Q/4 .. 3*Q/4
    @: end modmul
    bx    lr
.size blackboard_modmul, . - blackboard_modmul
