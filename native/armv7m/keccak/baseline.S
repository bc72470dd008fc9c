@ Keccak-f[1600] by the method of the Keccak team's XKCP, as haz24 section 3.1 describes it.
@
@ A column's parity is summed a load at a time, every result is stored as soon as it is known, and rho takes
@ 47 rotations a round.

.equ GROUPED, 0
.include "permute.inc"

    begin_permutation
1:  round 0, explicit
    round 1, explicit
    round 2, explicit
    round 3, explicit
    repeat_until_24_rounds 1b
    end_permutation
