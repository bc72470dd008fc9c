@ The product of two polynomials under Kyber's NTT, with Montgomery multiplication. Constant time.
@
@ void kyber_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@
@ c is 2^-16 times FIPS 203's Algorithm 11, and may be a or b. Modulo x^2 - z,
@
@     (x0 + x1 x)(y0 + y1 x) = (x0*y0 + x1*y1*z) + (x0*y1 + x1*y0) x.
@
@ A sum is at most 2 * 27000^2 in size, which Montgomery reduction takes, but only to 23912. The inverse
@ needs less than that, so Barrett reduction follows.

.syntax unified
.thumb
.include "tables/constants_3329.inc"
.include "../function.inc"
.include "montgomery.inc"

output   .req r0
left     .req r1
right    .req r2
zetas    .req r3
x0       .req r4
x1       .req r5
y0       .req r6
y1       .req r7
z        .req r8
sum      .req r9
modulus  .req r10
neg_qinv .req r11
t        .req r12
counter  .req lr

@ sum <- (x0*first + x1*second)/2^16, reduced.
.macro coefficient first, second
    @: begin modmul
    mul   sum, x0, \first                           @: let partial: i32 = sum
    mla   sum, x1, \second, sum                     @: let product: i32 = sum
    montgomery_reduce sum, t, modulus, neg_qinv
    @: end modmul
    @: begin reduce
    barrett_reduce sum, t, modulus
    @: end reduce
.endm

begin_function kyber_basemul
@: in  a: i16[256] = [r1] within -27000 .. 27000 secret
@: in  b: i16[256] = [r2] within -27000 .. 27000 secret
@: out c: i16[256] = [r0] within REDUCED_LOW .. REDUCED_HIGH
kyber_basemul:
    push  {r4-r11, lr}
    ldr.w zetas, =zeta_table                        @: let twiddles: u32 = zetas
    montgomery_constants modulus, neg_qinv
    mov   counter, #128                             @: let counter: u32 = counter
1:  ldrsh x0, [left], #4                            @: let a: i16 = x0
    ldrsh y0, [right], #4                           @: let b: i16 = y0
    ldrsh z, [zetas], #2                            @: let twiddle_montgomery: i16 = z
    ldrsh x1, [left, #-2]                           @: let a: i16 = x1
    ldrsh y1, [right, #-2]                          @: let b: i16 = y1

    montgomery z, y1, t, modulus, neg_qinv
    coefficient y0, z
    strh  sum, [output], #4
    coefficient y1, y0
    strh  sum, [output, #-2]

    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r11, pc}
end_function kyber_basemul

@ In RAM, where its loads overlap those of the coefficients.
.section .data.kyber_basemul_zeta_table, "aw", %progbits
.balign 4
zeta_table:
.include "tables/basemul_montgomery_3329.inc"
