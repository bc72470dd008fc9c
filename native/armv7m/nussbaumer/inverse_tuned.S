@ Hom-I as in inverse.S, with the same results, in three passes where that has four. Constant time.
@
@ void nussbaumer_hom_i(int32_t c[256], const int32_t products[896]);
@ void nussbaumer_hom_i_16bit(int16_t c[256], const int32_t products[896]);
@
@ Layer 4 joins Toom-4's combination, and layers 1 and 0 join the unfolding. So the rows are stored twice, not thrice.

.syntax unified
.thumb
.include "tuned_groups.inc"
.include "inverse.inc"

.macro inverse_group
    aligned_group load
    release_both
    lower_layer inverse_butterfly
    inverse_butterfly LAYER, FIRST,      x0, x2, J,      2*TURN
    inverse_butterfly LAYER, FIRST,      x4, x6, J+8,    2*TURN
    inverse_butterfly LAYER, FIRST+SPAN, x1, x3, J-TURN, 2*TURN
    store x0, FIRST,        J
    store x1, FIRST+SPAN,   J-TURN
    store x2, FIRST+2*SPAN, J-2*TURN
    store x3, FIRST+3*SPAN, J-3*TURN
    store x4, FIRST,        J+8
    store x6, FIRST+2*SPAN, J+8-2*TURN
    inverse_butterfly_into t, u, LAYER, FIRST+SPAN, x5, x7, J+8-TURN, 2*TURN
    hold_word t, FIRST+SPAN,   J+8-TURN
    hold_word u, FIRST+3*SPAN, J+8-3*TURN
    end_group
.endm

begin_local_function undo_layers_3_and_2
undo_layers_3_and_2:
    @: begin pass layer=2 layers=2 inverse=1
    @: let source: i32[512] = [source]
    @: let target: i32[512] = [target]
    two_layers inverse_group, 2
    @: end pass
    bx    lr
end_function undo_layers_3_and_2

@ The other two passes count no rows, and the last needs that register.
.unreq row
.equ row, 0
v .req lr
w .req r2

@ As `combine` in toom.inc, but blocks 0 to 3 of the row stay in c0 to c3.
.macro combine_into c0, c1, c2, c3, index, column
    @: begin toom_column row=\index column=\column
    load_point \c3, at_0,        AT_0,        \index, \column
    load_point \c1, at_1,        AT_1,        \index, \column
    load_point \c2, at_minus_1,  AT_MINUS_1,  \index, \column
    load_point t,   at_2,        AT_2,        \index, \column
    load_point u,   at_minus_2,  AT_MINUS_2,  \index, \column
    load_point w,   at_half,     AT_HALF,     \index, \column
    load_point \c0, at_infinity, AT_INFINITY, \index, \column
    release_both x4, x7

    add.w \c1, \c1, \c2
    sub   \c2, \c1, \c2, lsl #1
    add.w t, t, u
    sub   u, t, u, lsl #1

    add.w \c3, \c3, \c1
    add.w \c3, \c3, t
    add   \c3, \c3, w, lsl #3                       @: let block_3: u32 = \c3
    add.w \c0, \c0, \c2
    add   \c0, \c0, u, lsl #3
    add.w \c0, \c0, w                               @: let block_0: u32 = \c0
    add   \c2, \c2, u, lsl #1
    add   \c2, \c2, w, lsl #2                       @: let block_2: u32 = \c2
    add   \c1, \c1, t, lsl #2
    add   \c1, \c1, w, lsl #1                       @: let block_1: u32 = \c1
    @: end toom_column
.endm

.macro undo_and_store top, bottom, j
    inverse_butterfly 4, FIRST, \top, \bottom, \j, TURN
    store \top, FIRST, \j
    store \bottom, FIRST+1, \j-TURN
.endm

@ One column of rows FIRST and FIRST + 1, which layer 4 joins with a rotation by TURN.
.macro combine_pair column
    combine_into x0, x1, x2, x3, FIRST, \column
    combine_into x4, x5, x6, x7, FIRST+1, \column
    undo_and_store x0, x4, \column
    undo_and_store x1, x5, \column+4
    undo_and_store x2, x6, \column+8
    inverse_butterfly_into x4, x7, 4, FIRST, x3, x7, \column+12, TURN
    hold_word x4, FIRST, \column+12
    hold_word x7, FIRST+1, \column+12-TURN
.endm

@ Each pair has a rotation of its own, so there is no loop.
begin_local_function combine_and_undo_layer_4
combine_and_undo_layer_4:
    @: begin toom_combination
    @: let source: i32[VECTOR_WORDS] = [source]
    @: let target: i32[512] = [target]
    .set FIRST, 0
.rept ROWS / 2
    .set TURN, ((FIRST & 2) << 2) | (FIRST & 4) | ((FIRST & 8) >> 2) | (FIRST >> 4)
  .irp column, 0, 1, 2, 3
    combine_pair \column
  .endr
    .set FIRST, FIRST + 2
.endr
    release_both x4, x7
    @: end toom_combination
    bx    lr
end_function combine_and_undo_layer_4

@ Layers 1 and 0 on coefficients j and j + 8 of four rows. Rows i and i + 8 end in x0 to x3, and those 16 below them
@ in y0 to y3. The rows start two words above the stack pointer, which gives i.
.macro undo_last_layers i, j, y0, y1, y2, y3
    load  x0, 0, \j
    load  x1, 8, \j
    load  x2, 0, \j+8
    load  x3, 8, \j+8
    load  \y0, 16, \j
    load  \y3, 24, \j
    load  \y2, 16, \j+8
    load  \y1, 24, \j+8
    inverse_butterfly 1, \i,    x0,  x1,  \j,   0
    inverse_butterfly 1, \i,    x2,  x3,  \j+8, 0
    inverse_butterfly 1, \i+16, \y0, \y3, \j,   8
    inverse_butterfly 1, \i+16, \y2, \y1, \j+8, 8
    inverse_butterfly 0, \i,    x0,  \y0, \j,   0
    inverse_butterfly 0, \i+8,  x1,  \y1, \j,   0
    inverse_butterfly 0, \i,    x2,  \y2, \j+8, 0
    inverse_butterfly 0, \i+8,  x3,  \y3, \j+8, 0
.endm

@ Coefficient j of the result needs coefficient j - 1 of the lower rows, which y0 to y3 still hold.
.macro unfold_four i, j, operation, y0, y1, y2, y3
    unfold \j,   x0, \operation, \y0, \i
    unfold \j,   x1, \operation, \y1, \i+8, 8
    unfold \j+8, x2, add,        \y2, \i
    unfold \j+8, x3, add,        \y3, \i+8, 8
.endm

@ Coefficients 0 and 8 must wait for 15 and 7, and do so in the words that they came from.
.macro first_words access
    \access x0, [source]
    \access x1, [source, #8*ROW_BYTES]
    \access x2, [source, #4*8]
    \access x3, [source, #8*ROW_BYTES + 4*8]
.endm

@ Two sets of registers take turns at the lower rows. v is loaded last: in the timing model, nothing overlaps that.
.macro unfold_rows i
    undo_last_layers \i, 0, x4, x5, x6, x7
    first_words str.w
  .irp j, 1, 3, 5, 7
    undo_last_layers \i, \j, t, v, u, w
    unfold_four \i, \j, add, x4, x5, x6, x7
    .if \j < 7
    undo_last_layers \i, \j+1, x4, x5, x6, x7
    unfold_four \i, \j+1, add, t, v, u, w
    .endif
  .endr
    first_words ldr.w
    unfold_four \i, 0, sub, u, w, t, v
.endm

.macro last_layers name, bits
begin_local_function \name
\name:
    .set BITS, \bits
    push.w {r3, lr}
    @: begin pass layer=0 layers=2 inverse=1
    @: let source: i32[512] = [source]
    @: let target: i\bits[256] = [target]
1:  unfold_rows (source-sp-8)/ROW_BYTES
    add.w source, source, #ROW_BYTES
    add.w target, target, #\bits/8
    add   t, sp, #8 + 8*ROW_BYTES
    cmp.w source, t
    bne.w 1b
    @: end pass
    pop   {r3, pc}
end_function \name
.endm

last_layers unfold_32bit, 32
last_layers unfold_16bit, 16

.macro inverse_steps bits
    add   target, sp, #ROWS_BYTES
    bl    combine_and_undo_layer_4

    add   source, sp, #ROWS_BYTES
    mov   target, sp
    bl    undo_layers_3_and_2

    add   target, sp, #2*ROWS_BYTES
    mov   source, sp
    ldr   target, [target]
    bl    unfold_\bits\()bit
.endm

inverse_maps
