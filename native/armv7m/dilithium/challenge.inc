@ The challenge c times each polynomial of a vector, through any transform that works in place on 256 words.
@
@ void dilithium2_cs1(int32_t product[4][256], int32_t c[256], int32_t vector[4][256]);
@
@ and likewise for the other vectors and levels. c and the vector are left transformed.
@
@ A variant names its stages with `stages`, and the range of its inverse with PRODUCT_LOW and PRODUCT_HIGH.

.include "../function.inc"

output    .req r4
challenge .req r5
operand   .req r6   @ a polynomial of the vector
counter   .req r7

@ Defines challenge_product for these functions. If `prepare` is given, it is called on the transform of c.
.macro stages forward, multiply, inverse, prepare

@ The vector has `length` polynomials, with coefficients from `least` to `most`.
.macro challenge_product symbol, length, least, most, secrecy
begin_function \symbol

@: in  c:       i32[256] = [r1] within -1 .. 1 \secrecy
@: in  vector:  i32[256*\length] = [r2] within \least .. \most \secrecy
@: out product: i32[256*\length] = [r0] within PRODUCT_LOW .. PRODUCT_HIGH
@: out c:       i32[256] = [r1]
@: out vector:  i32[256*\length] = [r2]
\symbol:
    push  {r3-r7, lr}                               @ with r3, the stack stays aligned to 8 bytes
    mov   output, r0                                @: let coefficients: u32 = output
    mov   challenge, r1                             @: let coefficients: u32 = challenge
    mov   operand, r2                               @: let coefficients: u32 = operand

    @: begin forward_reused
    mov   r0, challenge
    bl    \forward
  .ifnb \prepare
    mov   r0, challenge
    bl    \prepare
  .endif
    @: end forward_reused

    movs  counter, #\length                         @: let counter: u32 = counter
1:  @: begin forward
    mov   r0, operand
    bl    \forward
    @: end forward

    @: begin basemul
    mov   r0, output
    mov   r1, challenge
    mov   r2, operand
    bl    \multiply
    @: end basemul

    @: begin inverse
    mov   r0, output
    bl    \inverse
    @: end inverse

    add   output, output, #1024                     @: let coefficients: u32 = output
    add   operand, operand, #1024                   @: let coefficients: u32 = operand
    subs  counter, #1                               @: let counter: u32 = counter
    bne   1b
    pop   {r3-r7, pc}
end_function \symbol
.endm

.endm

@ All twelve, for a modulus that holds them all. t1 is public, and so is c in verification.
.macro every_challenge_product
    @                 symbol          length least  most
    challenge_product dilithium2_cs1, 4,     -2,    2,    secret
    challenge_product dilithium2_cs2, 4,     -2,    2,    secret
    challenge_product dilithium2_ct0, 4,     -4095, 4096, secret
    challenge_product dilithium2_ct1, 4,     0,     1023
    challenge_product dilithium3_cs1, 5,     -4,    4,    secret
    challenge_product dilithium3_cs2, 6,     -4,    4,    secret
    challenge_product dilithium3_ct0, 6,     -4095, 4096, secret
    challenge_product dilithium3_ct1, 6,     0,     1023
    challenge_product dilithium5_cs1, 7,     -2,    2,    secret
    challenge_product dilithium5_cs2, 8,     -2,    2,    secret
    challenge_product dilithium5_ct0, 8,     -4095, 4096, secret
    challenge_product dilithium5_ct1, 8,     0,     1023
.endm

@ The four that the modulus 257 holds.
.macro products_within_128
    @                 symbol          length least most
    challenge_product dilithium2_cs1, 4,     -2,   2,   secret
    challenge_product dilithium2_cs2, 4,     -2,   2,   secret
    challenge_product dilithium5_cs1, 7,     -2,   2,   secret
    challenge_product dilithium5_cs2, 8,     -2,   2,   secret
.endm
