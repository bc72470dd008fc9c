@ Seven-layer transforms with Plantard multiplication on the Cortex-M4, after haz24 section 4.3.2. The forward
@ one merges its layers 4 + 3, and the inverse 3 + 4.
@
@ The two coefficients of a word always meet the same twiddle factor, so seven instructions do two butterflies.
@ Every product is centred, whatever went in, so neither transform has to reduce anything.

.include "../function.inc"
.include "m4_plantard.inc"
.include "../m4_layers.inc"

coefficients .req r0
modulus      .req r1
rounding     .req r2
w            .req r3
x0           .req r4
x1           .req r5
x2           .req r6
x3           .req r7
x4           .req r8
x5           .req r9
x6           .req r10
x7           .req r11
twiddles     .req r12
t            .req lr

@ Word i of a group starts FIRST + i*STRIDE coefficients past the pointer.
.macro load_eight
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\i, [coefficients, #2*(FIRST+\i*STRIDE)]  @: let pair: u32 = x\i
  .endr
.endm

.macro use_twiddle n
    vmov  w, s\n                                    @: let b_plantard: i32 = w
.endm

.macro begin_butterfly layer, index, span, top, bottom, lane
    @: begin butterfly layer=\layer index=(coefficients-a)/2+\index span=\span modulus=Q
    @: let top: i32 = \top\().\lane
    @: let bottom: i32 = \bottom\().\lane
.endm

@ Cooley-Tukey in both halves: (top, bottom) <- (top + w*bottom, top - w*bottom).
@ One addition and one subtraction serve both butterflies. So the first one's results are named as soon as
@ they are settled, and reach their registers with the second one's. The plain factor is w times 1.
.macro two_butterflies layer, index, span, top, bottom
    begin_butterfly \layer, \index, \span, \top, \bottom, lo
    @: let twiddle: u32 = (w*Q) >> 32
    plantard_half b, t, \bottom, w                  @: let top_out: i16 = \top\().lo + t.hi
                                                    @: let bottom_out: i16 = \top\().lo - t.hi
    @: end butterfly

    begin_butterfly \layer, \index+1, \span, \top, \bottom, hi
    @: let twiddle: u32 = (w*Q) >> 32
    plantard_half t, \bottom, \bottom, w
    pack_tops t, t, \bottom
    usub16 \bottom, \top, t                         @: let bottom_out: i16 = \bottom\().hi
    uadd16 \top, \top, t                            @: let top_out: i16 = \top\().hi
    @: end butterfly
.endm

.macro butterfly layer, i, j
    two_butterflies \layer, FIRST+\i*STRIDE, (\j-\i)*STRIDE, x\i, x\j
.endm

@ With the factor 1, nothing is multiplied. The differences go to t, which then trades names with xj to save
@ a move.
.macro plain_butterfly layer, i, j
    begin_butterfly \layer, \i*STRIDE, (\j-\i)*STRIDE, x\i, x\j, lo
    @: let twiddle: i32 = 1
    usub16 t, x\i, x\j                              @: let bottom_out: i16 = t.lo
                                                    @: let top_out: i16 = x\i\().lo + x\j\().lo
    @: end butterfly

    begin_butterfly \layer, \i*STRIDE+1, (\j-\i)*STRIDE, x\i, x\j, hi
    @: let twiddle: i32 = 1
    uadd16 x\i, x\i, x\j                            @: let top_out: i16 = x\i\().hi
                                                    @: let bottom_out: i16 = t.hi
    @: end butterfly
    trade_names t, x\j
.endm

.macro trade_names first, second
    held .req \first
    .unreq \first
    \first .req \second
    .unreq \second
    \second .req held
    .unreq held
.endm

@ Three layers on sixteen neighbouring coefficients. Moves the pointer past them.
.macro three_layers group
    use_twiddle 0
    load_eight
    \group
  .irp i, 1, 2, 3, 4, 5, 6, 7
    str.w x\i, [coefficients, #4*\i]
  .endr
    str   x0, [coefficients], #32                   @: let coefficients: u32 = coefficients
.endm

@ Four layers take sixteen words, which the registers cannot hold. The first three treat two sets of eight
@ alike, so one set is finished and parked in floating-point registers before the other is loaded. Then
@ `last_layer` takes a word of each set, the two lying `span` coefficients apart.
.macro four_layers group, last_layer, span
    .set SPAN, \span
    .set FIRST, SPAN
    use_twiddle 0
    load_eight
    \group
    vmov  s7, s8, x0, x1
    vmov  s9, s10, x2, x3
    vmov  s11, s12, x4, x5
    vmov  s13, s14, x6, x7

    .set FIRST, 0
    use_twiddle 0
    load_eight
    \group

    @ The last layer needs two registers to work in.
    vmov  s16, s17, x6, x7
    @           k  top bottom
    \last_layer 0, x0, s7
    \last_layer 1, x1, s8
    \last_layer 2, x2, s9
    \last_layer 3, x3, s10
    \last_layer 4, x4, s11
    \last_layer 5, x5, s12
    vmov  x0, x1, s16, s17
    \last_layer 6, x0, s13
    \last_layer 7, x1, s14
    add   coefficients, coefficients, #4            @: let coefficients: u32 = coefficients
.endm

.macro store_both k, top
    str.w \top, [coefficients, #2*\k*STRIDE]
    str.w x7, [coefficients, #2*(\k*STRIDE+SPAN)]
.endm

.macro begin_pass layer, layers, stride
    .set LAYER, \layer
    .set STRIDE, \stride
    .set FIRST, 0
    @: begin pass layer=\layer layers=\layers
.endm

.macro begin_transform table
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    vpush {s16, s17}
    movw  twiddles, #:lower16:\table
    movt  twiddles, #:upper16:\table                @: let twiddles: u32 = twiddles
    load_constants
.endm

.macro end_transform
    vpop  {s16, s17}
    pop   {r4-r11, pc}
.endm

.macro fourth_split k, top, parked
    vmov  x7, \parked                               @: let pair: u32 = x7
    ldr.w w, [twiddles, #4*\k]                      @: let b_plantard: i32 = w
    two_butterflies LAYER+3, \k*STRIDE, SPAN, \top, x7
    store_both \k, \top
.endm

@ Each layer adds less than q/2 to a coefficient's size. The output suits the base product.
.macro plantard_ntt symbol, table
begin_function \symbol
@: in  a: i16[256] = [r0] within -8192 .. 8192 secret
@: out a: i16[256] = [r0] within -8192-7*(Q/2) .. 8192+7*(Q/2)
\symbol:
    begin_transform \table

    begin_pass layer=0, layers=4, stride=32
    vldm  twiddles!, {s0-s6}                        @: let twiddles: u32 = twiddles
    begin_loop 32
    four_layers three_splits, fourth_split, span=16
    end_loop
    add   twiddles, twiddles, #4*8                  @: let twiddles: u32 = twiddles
    @: end pass

    begin_pass layer=4, layers=3, stride=2
    begin_loop 512
  .rept 2
    vldm  twiddles!, {s0-s6}                        @: let twiddles: u32 = twiddles
    three_layers three_splits
  .endr
    end_loop
    @: end pass

    end_transform
end_function \symbol
.endm

@ Multiplies both halves of x by their own factor, which also reduces them.
.macro twist x, factor, index
    @: begin scale index=(coefficients-a)/2+\index
    @: let twiddle: u32 = (\factor*Q) >> 32
    plantard_half b, t, \x, \factor
    @: end scale
    @: begin scale index=(coefficients-a)/2+\index+1
    @: let twiddle: u32 = (\factor*Q) >> 32
    plantard_half t, \x, \x, \factor
    pack_tops \x, t, \x
    @: end scale
.endm

@ The table has the factor of the butterflies, and then those that twist their tops and their bottoms.
.macro fourth_join k, top, parked
    vmov  x7, \parked                               @: let pair: u32 = x7
    ldr   w, [twiddles], #4                         @: let b_plantard: i32 = w
    two_butterflies LAYER+3, \k*STRIDE, SPAN, \top, x7
    @: begin twist
    ldrd  w, x6, [twiddles], #8                     @: let b_plantard: i32 = w
                                                    @: let b_plantard: i32 = x6
    twist \top, w, \k*STRIDE
    twist x7, x6, \k*STRIDE+SPAN
    @: end twist
    store_both \k, \top
.endm

@ The inverse is a cyclic transform and then a twist, as inverse.inc explains. Its first pass can make a
@ coefficient eight times as large, and each later layer adds less than q/2. All that must fit 16 bits.
.equ INVERSE_LIMIT, (32767 - 4*(Q/2)) / 8

.macro plantard_intt symbol, table
begin_function \symbol
@: in  a: i16[256] = [r0] within -INVERSE_LIMIT .. INVERSE_LIMIT secret
@: out a: i16[256] = [r0] within -(Q-1)/2 .. (Q-1)/2
\symbol:
    begin_transform \table

    begin_pass layer=0, layers=3, stride=2
    vldm  twiddles!, {s0-s2}                        @: let twiddles: u32 = twiddles
    begin_loop 512
  .rept 4
    three_layers first_three_joins
  .endr
    end_loop
    @: end pass

    begin_pass layer=3, layers=4, stride=16
    begin_loop 32
    vldm  twiddles!, {s0-s6}                        @: let twiddles: u32 = twiddles
    four_layers three_joins, fourth_join, span=128
    end_loop
    @: end pass

    end_transform
end_function \symbol
.endm
