@ The products of residues in asymmetric base multiplication, on the Cortex-M4. asymmetric.inc has the formula.
@ A word holds both coefficients of a residue, or the twisted coefficients of two.

output   .req r0
left     .req r1
right    .req r2
twisted  .req r3
x        .req r4    @ a residue of a, and the next one
x_next   .req r5
y        .req r6    @ the same of b
y_next   .req r7
y1_z     .req r8
modulus  .req r9
rounding .req r10
factor   .req r11
even     .req r12
counter  .req lr

@ Neighbouring residues have opposite z, so the table holds every other one.
.macro precompute symbol, table
begin_function \symbol
@: in  b: i16[256] = [r1] secret
@: out b_twisted: i16[128] = [r0] within -(Q-1)/2 .. (Q-1)/2
\symbol:
    push  {r6, r7, r9-r11, lr}
    ldr.w r2, =\table                               @: let twiddles: u32 = r2
    load_constants
    mov   counter, #32                              @: let counter: u32 = counter
1:
  .rept 2
    ldr   y, [r1], #4                               @: let pair: u32 = y
    ldr   y_next, [r1], #4                          @: let pair: u32 = y_next
    ldr   factor, [r2], #4                          @: let b_plantard: i32 = factor
    plantard_half t, y, y, factor
    rsb   factor, factor, #0                        @: let b_plantard: i32 = factor
    plantard_half t, y_next, y_next, factor
    pack_tops y, y, y_next
    str   y, [output], #4
  .endr
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r6, r7, r9-r11, pc}
end_function \symbol
.endm

@ Leaves the coefficients of u*v in `even` and v, unreduced. `half` says which half of y1_z belongs to v.
.macro multiply_residue u, v, half
    smulbb even, \u, \v                             @: let partial: i32 = even
    smlat\half even, \u, y1_z, even                 @: let product: i32 = even
    smuadx \v, \u, \v                               @: let product: i32 = \v
.endm

@ Multiplies all 128 residues. `finish odd` stores each product, and may clobber x.
.macro multiply_residues finish
    mov   counter, #32                              @: let counter: u32 = counter
1:
  .rept 2
    ldr   x, [left], #4                             @: let pair: u32 = x
    ldr   y, [right], #4                            @: let pair: u32 = y
    ldr   x_next, [left], #4                        @: let pair: u32 = x_next
    ldr   y_next, [right], #4                       @: let pair: u32 = y_next
    ldr   y1_z, [twisted], #4                       @: let pair: u32 = y1_z
    multiply_residue x, y, b
    \finish y
    multiply_residue x_next, y_next, t
    \finish y_next
  .endr
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
.endm
