@ a*b mod q by standard Barrett multiplication, which rounds
@ the quotient to nearest. Constant time on the Cortex-M4.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b,
@                          int32_t b_scaled);
@
@ a is any int32, and b_scaled is b' = round(b * 2^32 / q).

.syntax unified
.thumb
.include "m4_barrett.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 secret
@: in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: in  b_scaled: i32 = r2
@: out r: i32 = r0 within -3*Q/4 .. 3*Q/4
dilithium_modmul:
    ldr.w r3, =Q                   @: let q: i32 = r3
    @               a   b   b'  q   h
    barrett_rounded r0, r1, r2, r3, r2
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
.ltorg
