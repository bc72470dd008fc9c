@ Hom-I of hks24: from BiHom's products back to a polynomial. Constant time.
@
@ void nussbaumer_hom_i(int32_t c[256], const int32_t products[896]);
@ void nussbaumer_hom_i_16bit(int16_t c[256], const int32_t products[896]);
@
@ Combines each row's seven products, undoes the five layers, and unfolds the 32 rows into 256 coefficients.
@ That gives 2^8 times the result, modulo 2^32. An arithmetic shift leaves the result modulo 2^24, from -2^23 to
@ 2^23 - 1, so a product that lies in that range is exact. The 16-bit form keeps the low half of it.

.syntax unified
.thumb
.include "layers.inc"
.include "toom.inc"
.include "inverse.inc"

begin_local_function combine_rows
combine_rows:
    @: begin toom_combination
    @: let source: i32[VECTOR_WORDS] = [source]
    @: let target: i32[512] = [target]
    mov.w row, #0                                   @: let counter: u32 = row
1:
    .irp column, 0, 1, 2, 3
    combine \column
    .endr
    next_row 1b, ROWS, VECTOR_BYTES/ROWS, ROW_BYTES
    @: end toom_combination
    bx    lr
end_function combine_rows

.macro inverse_group
    aligned_group load
    lower_layer inverse_butterfly
    upper_layer inverse_butterfly
    rotated_group store
.endm

.macro undo_layers name, layer
begin_local_function \name
\name:
    @: begin pass layer=\layer layers=2 inverse=1
    @: let source: i32[512] = [source]
    @: let target: i32[512] = [target]
    two_layers inverse_group, \layer
    @: end pass
    bx    lr
end_function \name
.endm

undo_layers undo_layers_4_and_3, 3
undo_layers undo_layers_2_and_1, 1

@ Since x^16 = y, row i + 16 joins row i one place further on. So coefficient j of the result needs the lower
@ row's j - 1, and coefficient 0 has to wait for its last, which wraps round with a change of sign.
held_top    .req t
held_bottom .req u

@ Layer 0 on coefficients j to j + 3 of a row and of the one 16 below it, and their unfolding.
.macro unfold_four j
    load  x0, 0, \j
    load  x1, 0, \j+1
    load  x2, 0, \j+2
    load  x3, 0, \j+3
    load  x4, 16, \j
    load  x5, 16, \j+1
    load  x6, 16, \j+2
    load  x7, 16, \j+3
    inverse_butterfly 0, 0, x0, x4, \j,   0
    inverse_butterfly 0, 0, x1, x5, \j+1, 0
    inverse_butterfly 0, 0, x2, x6, \j+2, 0
    inverse_butterfly 0, 0, x3, x7, \j+3, 0
  .if \j == 0
    mov.w held_top, x0
  .else
    unfold \j, x0, add, held_bottom
  .endif
    unfold \j+1, x1, add, x4
    unfold \j+2, x2, add, x5
    unfold \j+3, x3, add, x6
  .if \j == 12
    unfold 0, held_top, sub, x7
  .else
    mov.w held_bottom, x7
  .endif
.endm

.macro last_layer name, bits
begin_local_function \name
\name:
    .set BITS, \bits
    @: begin pass layer=0 layers=1 inverse=1
    @: let source: i32[512] = [source]
    @: let target: i\bits[256] = [target]
    mov.w row, #0                                   @: let counter: u32 = row
1:
    .irp j, 0, 4, 8, 12
    unfold_four \j
    .endr
    next_row 1b, ROWS/2, ROW_BYTES, \bits/8
    @: end pass
    bx    lr
end_function \name
.endm

last_layer unfold_32bit, 32
last_layer unfold_16bit, 16

.macro inverse_steps bits
    add   target, sp, #ROWS_BYTES
    bl    combine_rows

    add   source, sp, #ROWS_BYTES
    mov   target, sp
    bl    undo_layers_4_and_3

    mov   source, sp
    add   target, sp, #ROWS_BYTES
    bl    undo_layers_2_and_1

    add   source, sp, #ROWS_BYTES
    ldr   target, [source, #ROWS_BYTES]
    bl    unfold_\bits\()bit
.endm

inverse_maps
