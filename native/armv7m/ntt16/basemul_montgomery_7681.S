@ The pointwise product modulo 7681, with Montgomery multiplication. Constant time.
@
@ void ntt7681_basemul(int16_t c[256], const int16_t a[256], const int16_t b[256]);
@
@ c[i] is a[i]*b[i]/2^16, and c may be a or b. A product is at most 2^30, so c is within 2^14 + q/2.

.syntax unified
.thumb
.include "tables/constants_7681.inc"
.include "../function.inc"
.include "montgomery.inc"

output   .req r0
left     .req r1
right    .req r2
modulus  .req r3
x0       .req r4
x1       .req r5
y0       .req r6
y1       .req r7
neg_qinv .req r12
counter  .req lr

begin_function ntt7681_basemul
@: in  a: i16[256] = [r1] secret
@: in  b: i16[256] = [r2] secret
@: out c: i16[256] = [r0] within -16384-Q/2 .. 16384+Q/2
ntt7681_basemul:
    push.w {r4-r7, lr}
    montgomery_constants modulus, neg_qinv
    mov   counter, #128                             @: let counter: u32 = counter
1:  ldrsh x1, [left, #2]                            @: let a: i16 = x1
    ldrsh y1, [right, #2]                           @: let b: i16 = y1
    ldrsh x0, [left], #4                            @: let a: i16 = x0
    ldrsh y0, [right], #4                           @: let b: i16 = y0
    montgomery x0, y0, y0, modulus, neg_qinv
    strh  x0, [output], #4
    montgomery x1, y1, y1, modulus, neg_qinv
    strh  x1, [output, #-2]
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r7, pc}
end_function ntt7681_basemul
