@ Keccak-f[1600] with grouped loads, and lazy rotations in three rounds out of four, after haz24 section 3.3.
@
@ The fourth round rotates explicitly, so nothing is pending when the loop repeats or ends.

.equ GROUPED, 1
.include "permute.inc"

    begin_permutation
1:  round 0, lazy
    round 1, lazy
    round 2, lazy
    round 3, explicit
    repeat_until_24_rounds 1b
    end_permutation
