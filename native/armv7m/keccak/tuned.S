@ Keccak-f[1600] as in lazy.S, with fewer loads. It pays in size: each of the 24 rounds has code of its own.
@
@ The round constants become immediate operands, which saves four loads a round. And the last half-row of a round
@ stays in registers, where the next round's parities start. That saves five more loads, and its five stores fit
@ behind those of the parities.

.equ GROUPED, 1
.equ UNROLLED, 1
.include "permute.inc"

@ CONSTANT_0 and CONSTANT_1 <- the halves of the next round constant. As in FIPS 202, Algorithms 5 and 6, bit 2^j - 1
@ comes from a shift register, for j from 0 to 6. Only the first of these bits is an even one.
.set SHIFT_REGISTER, 1
.macro find_round_constant
    .set CONSTANT_0, SHIFT_REGISTER & 1
    .set CONSTANT_1, 0
  .irp j, 0, 1, 2, 3, 4, 5, 6
    .if \j > 0
      .set CONSTANT_1, CONSTANT_1 | ((SHIFT_REGISTER & 1) << ((1 << \j) / 2 - 1))
    .endif
    .set SHIFT_REGISTER, (SHIFT_REGISTER << 1) ^ (0x171 * (SHIFT_REGISTER >> 7))
  .endr
.endm

@ An immediate operand spans at most eight bits, so a constant goes in up to three parts.
.macro add_round_constant word
    .set CONSTANT, CONSTANT_0 * (1 - HALF) + CONSTANT_1 * HALF
    @: let round_constant: u32 = CONSTANT
  .irp part, 0xff, 0x8000, 0x80000000
    .if CONSTANT & \part
    eor   \word, \word, #CONSTANT & \part
    .endif
  .endr
.endm

    begin_permutation
    .set NUMBER, 0
.rept 23
    find_round_constant
    round NUMBER, lazy
    .set NUMBER, NUMBER + 1
.endr
    find_round_constant
    round 23, explicit
    end_permutation
