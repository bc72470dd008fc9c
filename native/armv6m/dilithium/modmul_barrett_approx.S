@ a*b mod q by approximate Barrett multiplication.
@ Constant time.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b,
@                          int32_t b_scaled);
@
@ a is any int32, and b_scaled is b' = round(b * 2^32 / q).

.syntax unified
.thumb
.include "barrett.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 secret
@: in  b: i32 = r1 within -(Q-1)/2 .. (Q-1)/2
@: in  b_scaled: i32 = r2
@: out r: i32 = r0 within -Q/4 .. 13*Q/4
dilithium_modmul:
    push  {r4-r6}
    ldr   r4, =Q                   @: let q: i32 = r4

    @ An NTT skips this: it loads b' in halves.
    @: begin split
    uxth  r3, r2                   @: let b_scaled_low: u32 = r3
    asrs  r2, r2, #16              @: let b_scaled_high: i32 = r2
    @: end split

    @              a   b   bl  bh  q   h   t
    barrett_approx r0, r1, r3, r2, r4, r5, r6

    pop   {r4-r6}
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
.ltorg
