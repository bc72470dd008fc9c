@ The passes of a forward transform, from natural to bit-reversed order. Each layer splits every block in two
@ by the block's own factor. A row of the table lists a block's factor, then its halves', then its quarters'.

@ Splits the group into halves, and the first half into quarters.
.macro first_splits
    butterfly LAYER, 0, 4
    butterfly LAYER, 1, 5
    butterfly LAYER, 2, 6
    butterfly LAYER, 3, 7
    load_twiddle 1
    butterfly LAYER+1, 0, 2
    butterfly LAYER+1, 1, 3
.endm

.macro two_splits
    first_splits
    load_twiddle 2
    store 1, 2, 3
    butterfly LAYER+1, 4, 6
    butterfly LAYER+1, 5, 7
    store 4, 5, 6, 7
.endm

@ Finishes the first half before it splits the second, so that there is soon something to store.
.macro three_splits
    first_splits
    reduce_if_asked 0, 2
    load_twiddle 3
    butterfly LAYER+2, 0, 1
    load_twiddle 4
    store 1
    butterfly LAYER+2, 2, 3

    load_twiddle 2
    store 2
    butterfly LAYER+1, 4, 6
    butterfly LAYER+1, 5, 7
    reduce_if_asked 4, 6
    load_twiddle 5
    store 3
    butterfly LAYER+2, 4, 5
    load_twiddle 6
    store 4, 5
    butterfly LAYER+2, 6, 7
    store 6, 7
.endm

@ The seventh layer alone. Eight neighbours are two blocks.
.macro seventh_split
    butterfly LAYER, 0, 2
    butterfly LAYER, 1, 3
    load_twiddle 1
    store 1, 2, 3
    butterfly LAYER, 4, 6
    butterfly LAYER, 5, 7
    store 4, 5, 6, 7
.endm

@ With `reduces`, the tops of the pass's third layer are reduced before it.
.macro forward_pass layer, layers, reduces=0
    .set LAYER, \layer
    .set REDUCES, \reduces
    @: begin pass layer=\layer layers=\layers
  .if \layers == 1
    .set STRIDE, 1
    walk  seventh_split, 2, 32, 8, 1
  .else
    .set STRIDE, 32 >> \layer
    .set BLOCKS, 1 << \layer
    .if \layers == 2
    walk  two_splits, 3, BLOCKS, 8*STRIDE, 1
    .else
    walk  three_splits, 7, BLOCKS, 8*STRIDE, 1
    .endif
  .endif
    @: end pass
.endm
