@ The passes of an inverse transform, from bit-reversed to natural order.
@
@ A forward transform of n layers leaves residues of WIDTH = 256/2^n coefficients. With y = x^WIDTH and z its
@ root of unity, it is the cyclic transform of the polynomial whose term in y^i has been twisted by z^i. So
@ the inverse is a cyclic one, followed by a twist by z^-i/2^n. It has Cooley-Tukey butterflies, under which
@ values grow slowly, and in its first three layers seven factors of every twelve are 1.
@
@ All blocks of a layer use the same factors. With the blocks written one under another, a run is a column.

@ A butterfly whose factor is 1, so that nothing is multiplied. It can double a size.
.macro light_butterfly layer, i, j
    begin_butterfly \layer, \i, \j
    @: let twiddle: i32 = 1
    add.w x\i, x\i, x\j                             @: let top_out: i32 = x\i
    sub   x\j, x\i, x\j, lsl #1                     @: let bottom_out: i32 = x\j
    @: end butterfly
.endm

@ The row holds a fourth root of unity and two eighth roots. x0 and x4 pass through additions alone, and so
@ can grow eightfold.
.macro first_three_joins
    light_butterfly 0, 0, 1
    light_butterfly 0, 2, 3
    light_butterfly 0, 4, 5
    light_butterfly 0, 6, 7

    light_butterfly 1, 0, 2
    light_butterfly 1, 4, 6
    butterfly 1, 1, 3
    butterfly 1, 5, 7

    reduce_if_asked 0, 1, 2, 3, 4
    light_butterfly 2, 0, 4
    butterfly 2, 2, 6
    load_twiddle 1
    store 2, 4, 6
    butterfly 2, 1, 5
    load_twiddle 2
    store 1, 5
    butterfly 2, 3, 7
    store 3, 7
.endm

.macro join_neighbours
    butterfly LAYER, 0, 1
    butterfly LAYER, 2, 3
    butterfly LAYER, 4, 5
    butterfly LAYER, 6, 7
.endm

.macro join_pairs
    load_twiddle 1
    butterfly LAYER+1, 0, 2
    butterfly LAYER+1, 4, 6
    load_twiddle 2
    butterfly LAYER+1, 1, 3
    butterfly LAYER+1, 5, 7
.endm

.macro one_join
    join_neighbours
    store 1, 2, 3, 4, 5, 6, 7
.endm

.macro two_joins
    join_neighbours
    join_pairs
    store 1, 2, 3, 4, 5, 6, 7
.endm

@ Multiplies xi by its own factor, which also reduces it. Stores the coefficient before it meanwhile.
.macro twist i, finished
    load_twiddle 7+\i
  .ifnb \finished
    store \finished
  .endif
    @: begin scale index=(coefficients-a)/2+\i*STRIDE
    name_twiddle
    multiply x\i
    asr   x\i, t, #16                               @: let result: i32 = x\i
    @: end scale
.endm

@ The row holds the seven factors of the layers, then the eight of the twist.
.macro last_three_joins
    join_neighbours
    join_pairs
    load_twiddle 3
    butterfly LAYER+2, 0, 4
    load_twiddle 4
    butterfly LAYER+2, 1, 5
    load_twiddle 5
    butterfly LAYER+2, 2, 6
    load_twiddle 6
    butterfly LAYER+2, 3, 7

    @: begin twist
    twist 7
    twist 6, 7
    twist 5, 6
    twist 4, 5
    twist 3, 4
    twist 2, 3
    twist 1, 2
    twist 0, 1
    @: end twist
.endm

@ With `reduces`, the first pass reduces whatever its third layer does not multiply.
.macro inverse_pass layer, layers, reduces=0
    .set LAYER, \layer
    .set REDUCES, \reduces
    .set STRIDE, WIDTH << \layer
    @: begin pass layer=\layer layers=\layers
  .if \layer == 0
    walk  first_three_joins, 3, STRIDE, 1, 8*STRIDE
  .elseif \layers == 1
    walk  one_join, 1, STRIDE, 1, 8*STRIDE
  .elseif \layers == 2
    walk  two_joins, 3, STRIDE, 1, 8*STRIDE
  .else
    walk  last_three_joins, 15, STRIDE, 1, 8*STRIDE
  .endif
    @: end pass
.endm
