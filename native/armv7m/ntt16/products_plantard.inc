@ One polynomial times each of several, modulo 769 or modulo 769 * 3329 (haz24, Algorithm 4).
@
@ The transforms work in place on 16-bit copies, so the operands are left as they were. haz24 has the scheme
@ unpack into such copies; here making them is the region `convert`, apart from the stages that it counts.

.include "../function.inc"

results .req r4
next    .req r5   @ the next polynomial to multiply
left    .req r6   @ how many there still are

@ The inverse centres its output. The CRT then stays within 384 + 769*1664, which is centred too.
.equ LIMIT_769, 769 / 2
.equ LIMIT_769X3329, 769*3329 / 2

@ Calls ntt769_FUNCTION, and with two moduli kyber_FUNCTION too. Its arguments are arrays on the stack, given
@ by their offsets. The array for 3329 lies 512 bytes above that for 769.
.macro for_each_modulus function, offsets:vararg
    call_on_stack ntt769_\function, 0, \offsets
  .if MODULI == 2
    call_on_stack kyber_\function, 512, \offsets
  .endif
.endm

.macro call_on_stack function, shift, first, second, third, fourth
    add   r0, sp, #\first + \shift
  .ifnb \second
    add   r1, sp, #\second + \shift
  .endif
  .ifnb \third
    add   r2, sp, #\third + \shift
    add   r3, sp, #\fourth + \shift
  .endif
    bl    \function
.endm

@ Copies the polynomial at `source` to the stack, once for each modulus.
.macro copy_in offset, source
    @: begin convert
    add   r0, sp, #\offset
    mov   r1, \source
    bl    ntt16_narrow
  .if MODULI == 2
    add   r0, sp, #\offset + 512
    mov   r1, \source
    bl    ntt16_narrow
  .endif
    @: end convert
.endm

@ The body of a function(products, reused, polynomials), for `count` polynomials.
.macro plantard_products moduli, count
    .set MODULI, \moduli
    .set WORK, 0
    .set REUSED, 512*MODULI
    .set TWISTED, 1024*MODULI
    .set FRAME, 1536*MODULI - 256
    push  {r4-r6, lr}
    sub   sp, sp, #FRAME
    mov   results, r0                               @: let coefficients: u32 = results
    mov   next, r2                                  @: let coefficients: u32 = next
    mov   r6, r1

    copy_in REUSED, r6
    @: begin forward_reused
    for_each_modulus ntt, REUSED
    @: begin precompute
    for_each_modulus precompute, TWISTED, REUSED
    @: end precompute
    @: end forward_reused

    movs  left, #\count                             @: let counter: u32 = left
1:  copy_in WORK, next
    @: begin forward
    for_each_modulus ntt, WORK
    @: end forward

    @: begin basemul
    for_each_modulus asymmetric, WORK, WORK, REUSED, TWISTED
    @: end basemul

    @: begin inverse
    for_each_modulus intt, WORK
    @: end inverse

    mov   r0, results
    add   r1, sp, #WORK
  .if MODULI == 2
    @: begin crt
    bl    ntt769x3329_crt
    @: end crt
  .else
    @: begin convert
    bl    ntt16_widen
    @: end convert
  .endif

    add   results, results, #1024                   @: let coefficients: u32 = results
    add   next, next, #1024                         @: let coefficients: u32 = next
    subs  left, #1                                  @: let counter: u32 = left
    bne   1b
    add   sp, sp, #FRAME
    pop   {r4-r6, pc}
.endm

@ c <- a*b, centred. It is the product over the integers only if that is within `limit`.
.macro plantard_multiply moduli, limit
begin_function polymul_multiply
@: in  a: i32[256] = [r1] within -8192 .. 8192 secret
@: in  b: i32[256] = [r2] within -8192 .. 8192 secret
@: out c: i32[256] = [r0] within -\limit .. \limit
polymul_multiply:
    plantard_products \moduli, 1
end_function polymul_multiply
.endm

@ The challenge c times a vector of `length` polynomials, whose coefficients are from `least` to `most`.
@ c must have at most `tau` coefficients other than zero. The result is then the product over the integers.
.macro plantard_challenge moduli, symbol, tau, length, least, most, secrecy
begin_function \symbol
@: in  c:       i32[256] = [r1] within -1 .. 1 \secrecy
@: in  vector:  i32[256*\length] = [r2] within \least .. \most \secrecy
@: out product: i32[256*\length] = [r0] within -\tau*\most .. \tau*\most
\symbol:
    plantard_products \moduli, \length
end_function \symbol
.endm
