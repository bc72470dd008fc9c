@ Where each word of the state is, and how far it must still be rotated. The assembler works all this out,
@ so nothing here emits an instruction.
@
@ The state is 25 lanes (x, y) of 64 bits, and it is bit-interleaved: half 0 of a lane is a word of its even
@ bits and half 1 a word of its odd bits. Rotating a lane by 2n then rotates each half by n. Rotating it by
@ 2n + 1 also exchanges the halves, and the odd bits go one place further as they become the even ones.

@ OFFSETS_x has a byte for each lane of column x: how far rho rotates it. As in FIPS 202, Algorithm 2, the
@ offsets are the triangular numbers along the path that pi takes from lane (1, 0).
@ Bit x + 5y of ODD says whether that lane's offset is odd.
.irp x, 0, 1, 2, 3, 4
    .set OFFSETS_\x, 0
.endr
.set ODD, 0
.set PATH_X, 1
.set PATH_Y, 0
.set STEPS, 1
.rept 24
  .irp x, 0, 1, 2, 3, 4
    .if \x == PATH_X
      .set OFFSETS_\x, OFFSETS_\x | ((STEPS * (STEPS + 1) / 2 % 64) << (8 * PATH_Y))
    .endif
  .endr
    .set ODD, ODD | ((STEPS * (STEPS + 1) / 2 % 2) << (PATH_X + 5 * PATH_Y))
    .set NEXT_Y, (2 * PATH_X + 3 * PATH_Y) % 5
    .set PATH_X, PATH_Y
    .set PATH_Y, NEXT_Y
    .set STEPS, STEPS + 1
.endr

@ OFFSET <- how far rho rotates lane (x, y). A comparison that holds is all ones, so it selects a column.
.macro find_offset x, y
    .set OFFSET, (OFFSETS_0 & (\x == 0)) | (OFFSETS_1 & (\x == 1)) | (OFFSETS_2 & (\x == 2))
    .set OFFSET, (OFFSETS_3 & (\x == 3)) | (OFFSETS_4 & (\x == 4)) | OFFSET
    .set OFFSET, (OFFSET >> (8 * (\y))) & 63
.endm

@ TURN <- how far rho rotates the word that pi makes this half of lane (x, y).
.macro find_turn x, y, half
    find_offset ((\x)+3*(\y))%5, \x
    .set TURN, (OFFSET + 1 - \half) / 2
.endm

@ Bit x + 5y + 25 half of TURNED says whether that is more than nothing.
.set TURNED, 0
.set PLACE, 0
.rept 50
    find_turn (PLACE%5), (PLACE/5%5), (PLACE/25)
    .set TURNED, TURNED | ((TURN != 0) & (1 << PLACE))
    .set PLACE, PLACE + 1
.endr

@ PENDING <- the rotation that this half of lane (x, y) is owed between two rounds. A lazy round leaves each
@ result of chi as far behind as its own lane was, unless lane x + 2 was not behind at all. See `chi`.
.macro find_pending x, y, half
    .set PENDING, 0
  .if AFTER_LAZY
    .if (TURNED >> (25 * (\half) + (\x + 2) % 5 + 5 * (\y))) & 1
      find_turn \x, \y, \half
      .set PENDING, TURN
    .endif
  .endif
.endm

@ WORD <- the byte offset of this half of lane (x, y) after a number of rounds.
@
@ Row y of a round's output is made of the lanes (x, x + 2y) of its input, and is written over them. Where rho
@ exchanged a lane's halves, they are written exchanged. As 2^4 = 1 modulo 5, and the exchanges on each cycle
@ are even in number, every word is back in its own place after four rounds.
.macro find_word rounds, x, y, half
    .set WORD_Y, \y
    .set WORD_HALF, \half
  .rept (\rounds) % 4
    .set WORD_Y, (\x + 2 * WORD_Y) % 5
    .set WORD_HALF, WORD_HALF ^ ((ODD >> (\x + 5 * WORD_Y)) & 1)
  .endr
    .set WORD, 8 * (\x + 5 * WORD_Y) + 4 * WORD_HALF
.endm
