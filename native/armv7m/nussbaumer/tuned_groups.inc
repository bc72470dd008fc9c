@ A tuned pass leaves the last butterfly of each group in t and u, and stores them behind the next group's loads.

.include "layers.inc"
.include "toom.inc"
.include "../held_stores.inc"

.macro hold_word x, index, j
    hold  \x, ROW_BYTES*(\index)+4*((\j)&15)
.endm

.macro release_both first=t, second=u
    release \first, target
    release \second, target
.endm

@ Nothing may be held when the loop of two_layers moves its pointers.
.macro end_group
  .if J == 7 && BLOCK == (1 << LAYER) - 1
    release_both
  .endif
.endm
