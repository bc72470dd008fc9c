@ a*b mod q through the fraction a*b/q. Constant time.
@
@ int32_t dilithium_modmul(int32_t a, int32_t b_scaled,
@                          int32_t b_tail);
@
@ b_scaled is b' = round(b * 2^32 / q), and b_tail is b'',
@ the next 16 bits of that quotient. |a| is at most
@ FRACTION_LIMIT, which is just below 2q.

.syntax unified
.thumb
.include "fraction.inc"

.section .text.dilithium_modmul, "ax", %progbits
.balign 4
.global dilithium_modmul
.type dilithium_modmul, %function

@: in  a: i32 = r0 within -FRACTION_LIMIT .. FRACTION_LIMIT secret
@: in  b_scaled: i32 = r1
@: in  b_tail: i32 = r2 within -(1 << 15) .. 1 << 15
@: out r: i32 = r0 within -(Q/2) .. Q/2
dilithium_modmul:
    @                 a   b'  b'' t
    fraction_multiply r0, r1, r2, r3

    @ An NTT skips this: its additions shift.
    asr   r0, r3, #9               @: let result: i32 = r0
    bx    lr
.size dilithium_modmul, . - dilithium_modmul
