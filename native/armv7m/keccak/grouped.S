@ Keccak-f[1600] with grouped loads, after haz24 section 3.2.
@
@ It has the baseline's instructions in another order, so that loads and stores overlap in the pipeline.

.equ GROUPED, 1
.include "permute.inc"

    begin_permutation
1:  round 0, explicit
    round 1, explicit
    round 2, explicit
    round 3, explicit
    repeat_until_24_rounds 1b
    end_permutation
