@ The transforms behind the product modulo 3329 * 7681. They stop after six layers: a pass fewer than a whole
@ transform, for a base product of four coefficients by four.

.include "transform_montgomery.inc"

.equ WIDTH, 4
.equ TRANSFORMED_LIMIT, 16384

@ Modulo 3329, six layers take a bound of 4096 to 15405. Modulo 7681 they would reach 32460, too much for the
@ base product. There the last layer adds products below 5430 to tops that have been reduced.
.macro six_layer_ntt symbol, table, reduces
begin_function \symbol
@: in  a: i16[256] = [r0] within -4096 .. 4096 secret
@: out a: i16[256] = [r0] within -TRANSFORMED_LIMIT .. TRANSFORMED_LIMIT
\symbol:
    begin_transform \table
    @            layer layers
    forward_pass 0,    3
    forward_pass 3,    3, \reduces
    end_transform
end_function \symbol
.endm

@ The output is 2^16 times the polynomial, which cancels the base product's factor.
@
@ Two layers take any 16-bit numbers to at most 2^17. The third adds products within 1.5 q to tops that have
@ been reduced, which gives 2.51 q. The last three stay below 4.6 q, so the twist's products are below 7 q/8.
.macro six_layer_intt symbol, table
begin_function \symbol
@: in  a: i16[256] = [r0] secret
@: out a: i16[256] = [r0] within -7*Q/8 .. 7*Q/8
\symbol:
    begin_transform \table
    @            layer layers
    inverse_pass 0,    3, reduces=1
    inverse_pass 3,    3
    end_transform
end_function \symbol
.endm

@ The base product has one residue of a in x0 to x3, and one of b in y0 to y3. Modulo x^4 - z, coefficient k is
@ the sum of xi*y(k-i), where a y whose index has wrapped round is multiplied by z. Going down from k = 3, one
@ more y wraps each time, and can be replaced by its product with z for good.
y0     .req x4
y1     .req x5
y2     .req x6
y3     .req x7
sum    .req w
output .req coefficients

@ No registers are left for a and b, so the stack holds their distances from c.
.equ A_DISTANCE, 0
.equ B_DISTANCE, 4
.equ LAST_RESIDUE, 8

@ Works out coefficient k. Four products are at most 2^30 in all, so it is within 2^14 + q/2.
.macro convolve k, with_x0, with_x1, with_x2, with_x3
    @: begin modmul
  .if ACCUMULATES
    @ Times 2^16, the old coefficient comes through the reduction unchanged. It adds less than 2^11.
    ldrsh sum, [output, #2*\k]                      @: let coefficient: i16 = sum
    movw  t, #R_MOD_Q
    mul   sum, sum, t                               @: let partial: i32 = sum
    mla   sum, x0, \with_x0, sum                    @: let partial: i32 = sum
  .else
    mul   sum, x0, \with_x0                         @: let partial: i32 = sum
  .endif
    mla   sum, x1, \with_x1, sum                    @: let partial: i32 = sum
    mla   sum, x2, \with_x2, sum                    @: let partial: i32 = sum
    mla   sum, x3, \with_x3, sum                    @: let product: i32 = sum
    montgomery_reduce sum, t, modulus, helper
    @: end modmul
.endm

@ Stores coefficient k, and multiplies yk by z.
.macro store_and_wrap k
    ldrsh t, [twiddles]                             @: let twiddle_montgomery: i16 = t
    strh.w sum, [output, #2*\k]                     @: let coefficient: i16 = sum
    montgomery y\k, t, t, modulus, helper
.endm

@ c <- a*b/2^16, or c plus that. c may be a or b.
.macro four_by_four symbol, table, accumulates
    .set ACCUMULATES, \accumulates
begin_function \symbol
  .if \accumulates
@: in  c: i16[256] = [r0] secret
  .endif
@: in  a: i16[256] = [r1] within -TRANSFORMED_LIMIT .. TRANSFORMED_LIMIT secret
@: in  b: i16[256] = [r2] within -TRANSFORMED_LIMIT .. TRANSFORMED_LIMIT secret
@: out c: i16[256] = [r0] within -16384-2048-Q/2 .. 16384+2048+Q/2
\symbol:
    subs  r1, r1, r0
    subs  r2, r2, r0
    add   r3, r0, #2*252
    push  {r1-r11, lr}
    ldr   twiddles, =\table                         @: let twiddles: u32 = twiddles
    load_constants
1:  ldr.w x3, [sp, #A_DISTANCE]
    ldr   y3, [sp, #B_DISTANCE]
    ldr   t, [sp, #LAST_RESIDUE]                    @: let limit: u32 = t
    add.w x3, x3, output
    add.w y3, y3, output
    cmp.w output, t                                 @ for the branch at the end
  .irp i, 0, 1, 2, 3
    ldrsh x\i, [x3, #2*\i]                          @: let a: i16 = x\i
    ldrsh y\i, [y3, #2*\i]                          @: let b: i16 = y\i
  .endr

    convolve 3, y3, y2, y1, y0
    store_and_wrap 3
    convolve 2, y2, y1, y0, y3
    store_and_wrap 2
    convolve 1, y1, y0, y3, y2
    store_and_wrap 1
    convolve 0, y0, y3, y2, y1
    strh  sum, [output], #8                         @: let coefficient: i16 = sum

    next_row 1
    bne.w 1b
    add   sp, #12
    pop   {r4-r11, pc}
end_function \symbol
.endm
