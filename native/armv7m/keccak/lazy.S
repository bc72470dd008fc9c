@ Keccak-f[1600] with grouped loads, and lazy rotations in every round but the last, after haz24 section 3.3.
@
@ The first round finds nothing pending and the last must leave nothing, so each needs code of its own: six
@ rounds of code in place of four.

.equ GROUPED, 1
.include "permute.inc"

    begin_permutation
    round 0, lazy
    finish_store
1:  round 1, lazy
    round 2, lazy
    ldr.w b1, [sp, #FIRST_ROUND]
    finish_store
    cmp.w b1, #20
    beq   2f
    round 3, lazy
    next_four_rounds
    round 0, lazy
    finish_store
    b     1b
2:  round 3, explicit
    end_permutation
