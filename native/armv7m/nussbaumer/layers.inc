@ Nussbaumer's transform: a cyclic FFT of 32 rows, whose root of unity is y.
@
@ Since y^16 = -1, multiplying a row by y^r moves each coefficient up r places, and negates those that wrap
@ round. So a twiddle factor costs nothing: it decides which word is loaded, and whether to add or subtract.
@ That is why the rotations are unrolled, and why a pass cannot work in place.
@
@ Every instruction is 32 bits wide, because the Cortex-M3 can stall on one that straddles two words.

.include "layout.inc"

@ The steps of a map are local functions. They read `source`, write `target`, and keep no register.
target .req r0
source .req r1
row    .req r2
x0     .req r4
x1     .req r5
x2     .req r6
x3     .req r7
x4     .req r8
x5     .req r9
x6     .req r10
x7     .req r11

@ Ends a loop over `count` rows, moving the pointers on by so many bytes.
.macro next_row loop, count, source_step, target_step
    add.w source, source, #\source_step
    add.w target, target, #\target_step
    add.w row, row, #1                              @: let counter: u32 = row
    cmp.w row, #\count
    bne.w \loop
.endm

@ Coefficient j of a Cooley-Tukey butterfly on rows: (top, bottom) <- (top + y^r bottom, top - y^r bottom).
@ Takes coefficient j of the top row and j - r of the bottom one, and gives coefficient j of both.
.macro forward_butterfly_into top_out, bottom_out, layer, index, top, bottom, j, r
    @: begin polynomial_butterfly layer=\layer index=row+\index span=16>>(\layer) rotation=\r coefficient=(\j)&15
    @: let top: u32 = \top
    @: let bottom: u32 = \bottom
  .if ((\j) & 15) >= (\r)
    add.w \top_out, \top, \bottom                   @: let top_out: u32 = \top_out
    sub   \bottom_out, \top_out, \bottom, lsl #1    @: let bottom_out: u32 = \bottom_out
  .else
    sub.w \top_out, \top, \bottom                   @: let top_out: u32 = \top_out
    add   \bottom_out, \top_out, \bottom, lsl #1    @: let bottom_out: u32 = \bottom_out
  .endif
    @: end polynomial_butterfly
.endm

.macro forward_butterfly layer, index, top, bottom, j, r
    forward_butterfly_into \top, \bottom, \layer, \index, \top, \bottom, \j, \r
.endm

@ Gentleman-Sande, which undoes that but for a factor 2: (top, bottom) <- (top + bottom, (top - bottom) / y^r).
@ Takes coefficient j of both rows, and gives coefficient j of the top one and j - r of the bottom one.
.macro inverse_butterfly_into top_out, bottom_out, layer, index, top, bottom, j, r
    @: begin polynomial_butterfly layer=\layer index=row+\index span=16>>(\layer) rotation=\r coefficient=(\j)&15 inverse=1
    @: let top: u32 = \top
    @: let bottom: u32 = \bottom
    add.w \top_out, \top, \bottom                   @: let top_out: u32 = \top_out
  .if ((\j) & 15) >= (\r)
    sub   \bottom_out, \top_out, \bottom, lsl #1    @: let bottom_out: u32 = \bottom_out
  .else
    rsb   \bottom_out, \top_out, \bottom, lsl #1    @: let bottom_out: u32 = \bottom_out
  .endif
    @: end polynomial_butterfly
.endm

.macro inverse_butterfly layer, index, top, bottom, j, r
    inverse_butterfly_into \top, \bottom, \layer, \index, \top, \bottom, \j, \r
.endm

@ Two layers mix four rows, SPAN apart from row FIRST on. The upper layer rotates by 2 TURN, and the lower by
@ TURN and TURN + 8. That 8 ties coefficient J to J + 8, so a group is eight words, and a third layer would
@ need 32 registers.

@ A group as it lies before the upper layer: each row lags TURN places behind the one above.
.macro rotated_group access
    \access x0, FIRST,        J
    \access x1, FIRST+SPAN,   J-TURN
    \access x2, FIRST+2*SPAN, J-2*TURN
    \access x3, FIRST+3*SPAN, J-3*TURN
    \access x4, FIRST,        J+8
    \access x5, FIRST+SPAN,   J+8-TURN
    \access x6, FIRST+2*SPAN, J+8-2*TURN
    \access x7, FIRST+3*SPAN, J+8-3*TURN
.endm

.macro upper_layer butterfly
    \butterfly LAYER, FIRST,      x0, x2, J,        2*TURN
    \butterfly LAYER, FIRST,      x4, x6, J+8,      2*TURN
    \butterfly LAYER, FIRST+SPAN, x1, x3, J-TURN,   2*TURN
    \butterfly LAYER, FIRST+SPAN, x5, x7, J+8-TURN, 2*TURN
.endm

.macro lower_layer butterfly
    \butterfly LAYER+1, FIRST,        x0, x1, J,   TURN
    \butterfly LAYER+1, FIRST,        x4, x5, J+8, TURN
    \butterfly LAYER+1, FIRST+2*SPAN, x2, x7, J,   TURN+8
    \butterfly LAYER+1, FIRST+2*SPAN, x6, x3, J+8, TURN+8
.endm

@ A group as it lies after the lower layer: coefficients J and J + 8 of each row.
.macro aligned_group access
    \access x0, FIRST,        J
    \access x1, FIRST+SPAN,   J
    \access x2, FIRST+2*SPAN, J
    \access x7, FIRST+3*SPAN, J
    \access x4, FIRST,        J+8
    \access x5, FIRST+SPAN,   J+8
    \access x6, FIRST+2*SPAN, J+8
    \access x3, FIRST+3*SPAN, J+8
.endm

.macro load x, index, j
    ldr.w \x, [source, #ROW_BYTES*(\index) + 4*((\j) & 15)]     @: let coefficient: u32 = \x
.endm

.macro store x, index, j
    str.w \x, [target, #ROW_BYTES*(\index) + 4*((\j) & 15)]
.endm

@ Applies `group` to all 64 groups of `layer` and the layer below it. Block b of a layer rotates by b with its
@ four bits reversed. The rows of a block share their rotations, so they can share the code in a loop.
.macro two_layers group, layer, source_step=ROW_BYTES
    .set LAYER, \layer
    .set SPAN, 8 >> LAYER
    mov.w row, #0                                   @: let counter: u32 = row
1:
    .set BLOCK, 0
  .rept 1 << LAYER
    .set FIRST, 4*SPAN*BLOCK
    .set TURN, ((BLOCK & 1) << 2) | (BLOCK & 2) | (BLOCK >> 2)
    .set J, 0
    .rept 8
    \group
    .set J, J + 1
    .endr
    .set BLOCK, BLOCK + 1
  .endr
  .if SPAN > 1
    next_row 1b, SPAN, \source_step, ROW_BYTES
  .endif
.endm
