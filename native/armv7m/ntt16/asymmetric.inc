@ Asymmetric base multiplication (haz24, section 4.3.4). Modulo x^2 - z,
@
@     (x0 + x1 x)(y0 + y1 x) = (x0*y0 + x1*(y1*z)) + (x0*y1 + x1*y0) x.
@
@ The twisted coefficient y1*z depends on one operand alone, so an operand that is used again has it worked
@ out once. A product then needs only two reductions for each residue. They leave a factor -2^-32.

.include "basemul.inc"
.include "plantard.inc"

output   .req r0
left     .req r1
right    .req r2
twisted  .req r3
x0       .req r4
x1       .req r5
y0       .req r6
y1       .req r7
sum      .req r8
modulus  .req r9
rounding .req r10
factor   .req r11
y1_z     .req r12
counter  .req lr

@ Neighbouring residues have opposite z, so the table holds every other one.
.macro precompute symbol, table
begin_function \symbol
@: in  b: i16[256] = [r1] secret
@: out b_twisted: i16[128] = [r0] within -(Q-1)/2 .. (Q-1)/2
\symbol:
    push  {r4, r5, r9-r11, lr}
    ldr.w r2, =\table                               @: let twiddles: u32 = r2
    plantard_constants modulus, rounding
    mov   counter, #64                              @: let counter: u32 = counter
1:  ldrsh x0, [r1, #2]                              @: let coefficient: i16 = x0
    ldrsh x1, [r1, #6]                              @: let coefficient: i16 = x1
    ldr   factor, [r2], #4                          @: let b_plantard: i32 = factor
    add   r1, r1, #8
    plantard x0, factor, modulus, rounding
    strh  x0, [output], #4
    rsb   x1, x1, #0
    plantard x1, factor, modulus, rounding
    strh  x1, [output, #-2]
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4, r5, r9-r11, pc}
end_function \symbol
.endm

@ c <- -a*b/2^32, or c plus that. Either way it is centred, so any number of products can be summed.
@ c may be a or b.
.macro asymmetric symbol, accumulates=0
begin_function \symbol
    asymmetric_contract \accumulates
\symbol:
    push  {r4-r11, lr}
    plantard_constants modulus, rounding
    ldr   factor, =Q_INVERSE                        @: let q_inverse: i32 = factor
    mov   counter, #128                             @: let counter: u32 = counter
1:  ldrsh x0, [left], #4                            @: let a: i16 = x0
    ldrsh y0, [right], #4                           @: let b: i16 = y0
    ldrsh y1_z, [twisted], #2                       @: let b: i16 = y1_z
    ldrsh x1, [left, #-2]                           @: let a: i16 = x1
    ldrsh y1, [right, #-2]                          @: let b: i16 = y1

    mul   sum, x0, y0                               @: let partial: i32 = sum
    mla   sum, x1, y1_z, sum                        @: let product: i32 = sum
    mul   y1, x0, y1                                @: let partial: i32 = y1
    mla   y1, x1, y0, y1                            @: let product: i32 = y1
  .if \accumulates
    @ Times -2^32, the old coefficients come through the reduction unchanged.
    ldrsh x0, [output]                              @: let coefficient: i16 = x0
    ldrsh x1, [output, #2]                          @: let coefficient: i16 = x1
    movw  y0, #NEG_R_MOD_Q
    mla   sum, x0, y0, sum                          @: let product: i32 = sum
    mla   y1, x1, y0, y1                            @: let product: i32 = y1
  .endif

    plantard sum, factor, modulus, rounding
    strh  sum, [output], #4
    plantard y1, factor, modulus, rounding
    strh  y1, [output, #-2]
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r11, pc}
end_function \symbol
.endm
