@ A round of Keccak-f[1600], bit-interleaved and in place, with the two improvements of haz24 as switches.
@
@   GROUPED  Loads stand together, and a store follows them (section 3.2). A run of n loads takes n + 1
@            cycles, and a store fits into the last of them.
@   LAZY     Rho emits nothing (section 3.3). Its rotations stay pending until the word is next the second
@            operand of an instruction, which the barrel shifter rotates at no cost.
@
@ A third switch, UNROLLED, is for tuned.S, which explains it.
@
@ A word with n places pending is n places behind: rotating it left by n gives the true value. Where nothing
@ is pending, an operand's rotation comes to `ror #0`, which assembles as no rotation.
@
@ Every instruction is 32 bits wide. Narrow ones would save up to a fifth of the code, but leave their
@ neighbours across word boundaries, where fetching stalls.

.include "layout.inc"

.ifndef UNROLLED
  .equ UNROLLED, 0
.endif

state   .req r0
b0      .req r1         @ Half a row: the word that came from column 0, and so on.
b1      .req r2
b2      .req r3
b3      .req r4
b4      .req r5
t       .req r6

@ Theta adds D[x] to every lane of column x. Seven registers are left for its ten halves, so in columns 1, 3
@ and 4 the halves take turns, and wait on the stack.
d0_0    .req r7
d0_1    .req lr
d2_0    .req r8
d2_1    .req r9
d1_0    .req r10
d1_1    .req r10
d3_0    .req r11
d3_1    .req r11
d4_0    .req r12
d4_1    .req r12

@ The frame. Half 1 of D[4] is used up before it leaves its register, so it needs no place here.
.equ SAVED_D1, 0
.equ SAVED_D3, 8
.equ SAVED_D4, 16
.equ CONSTANTS, 20      @ Points to the round constants of the current four rounds.
.equ FIRST_ROUND, 24    @ The index of the first of them.
.equ FRAME_BYTES, 28

.macro rotate_left register, left
  .if \left
    ror   \register, \register, #32 - \left
  .endif
.endm

.macro load register, x, y, half
    find_word ROUND, \x, \y, \half
    find_pending \x, \y, \half
    @: begin load x=\x y=\y half=\half pending=PENDING
    ldr.w \register, [state, #WORD]                 @: let lane: u32 = \register
    @: end load
.endm

@ With grouped loads, the store is held back until `finish_store` stands behind the next of them.
.set STORE_IS_HELD, 0
.macro start_store register, base, offset
  .if GROUPED
    .set STORE_IS_HELD, 1
    .set HELD_OFFSET, \offset
    .macro held_store
      str.w \register, [\base, #HELD_OFFSET]
    .endm
  .else
    str.w \register, [\base, #\offset]
  .endif
.endm

.macro finish_store
  .if STORE_IS_HELD
    held_store
    .purgem held_store
    .set STORE_IS_HELD, 0
  .endif
.endm

@ Adds a word of lane (x, y) to a sum that stays SUM_PENDING behind.
.macro add_lane sum, register, x, y, half
    find_pending \x, \y, \half
    eor   \sum, \sum, \register, ror #(SUM_PENDING - PENDING) & 31
.endm

@ sum <- half of C[x], the parity of column x.
.macro parity sum, x, half
    find_pending \x, 0, \half
    .set SUM_PENDING, PENDING
    @: begin parity x=\x half=\half pending=SUM_PENDING*\half
  .if UNROLLED && AFTER_LAZY && \half == 0
    find_word ROUND, \x, 0, 0
    start_store \sum, state, WORD
  .else
    load  \sum, \x, 0, \half
  .endif
  .if GROUPED
    load  b0, \x, 1, \half
    load  b1, \x, 2, \half
    load  b2, \x, 3, \half
    load  b3, \x, 4, \half
    finish_store
    add_lane \sum, b0, \x, 1, \half
    add_lane \sum, b1, \x, 2, \half
    add_lane \sum, b2, \x, 3, \half
    add_lane \sum, b3, \x, 4, \half
  .else
    .irp y, 1, 2, 3, 4
      load  b0, \x, \y, \half
      add_lane \sum, b0, \x, \y, \half
    .endr
  .endif
    @ `effect` can rotate only one operand, so the even half catches up here. That takes three rotations
    @ after a lazy round, since columns 0 and 3 are not behind.
  .if \half == 0
    rotate_left \sum, SUM_PENDING
  .else
    .set ODD_PENDING, SUM_PENDING
  .endif
    @: let parity: u32 = \sum
    @: end parity
.endm

@ Half of D[x] = C[x - 1] ^ (C[x + 1] rotated by 1). The rotation exchanges halves, so each half of D is
@ made of an even half of C and an odd one.
.macro effect x, half, even, odd
    @: begin effect x=\x half=\half pending=0
    eor   d\x\()_\half, \even, \odd, ror #(\half - 1 - ODD_PENDING) & 31
    @: let effect: u32 = d\x\()_\half
    @: end effect
    .set HALF_OF_D\x, \half
.endm

.macro save x, half
    start_store d\x\()_\half, sp, SAVED_D\x+4*\half
.endm

@ Stepping two columns and changing halves visits all ten halves of C, and each two in succession make a half
@ of D. So only the first and the latest two are kept.
.macro column_effects
    parity d2_1, 3, 0
    parity t,    0, 1
    effect 4, 0, d2_1, t
    parity d3_0, 2, 0
    effect 1, 1, d3_0, t
    save   4, 0
    parity t,    4, 1
    effect 3, 0, d3_0, t
    parity d2_0, 1, 0
    effect 0, 1, d2_0, t
    save   1, 1
    parity t,    3, 1
    effect 2, 0, d2_0, t
    parity b4,   0, 0
    effect 4, 1, b4, t
    save   3, 0
    parity t,    2, 1
    effect 1, 0, b4, t
    parity d0_0, 4, 0
    effect 3, 1, d0_0, t
    save   1, 0
    parity t,    1, 1
    effect 0, 0, d0_0, t
    effect 2, 1, d2_1, t
    save   3, 1
.endm

@ (FROM_Y, FROM_HALF) <- the word of column x that rho and pi bring into the current half-row.
.macro find_source x
    .set FROM_Y, (\x + 2 * ROW) % 5
    .set FROM_HALF, HALF ^ ((ODD >> (\x + 5 * FROM_Y)) & 1)
.endm

.macro load_source x
    find_source \x
    load  b\x, \x, FROM_Y, FROM_HALF
  .ifdef SAVED_D\x
    .if HALF_OF_D\x != FROM_HALF
      ldr   d\x\()_0, [sp, #SAVED_D\x + 4 * FROM_HALF]    @: let effect: u32 = d\x\()_0
      .set HALF_OF_D\x, FROM_HALF
    .endif
  .endif
.endm

@ The lane is the second operand, so whatever it is owed from the last round is settled here.
.macro theta x
    find_source \x
    find_pending \x, FROM_Y, FROM_HALF
    @: begin theta x=\x y=FROM_Y half=FROM_HALF pending=0
  .if FROM_HALF == 0
    eor   b\x, d\x\()_0, b\x, ror #-PENDING & 31
  .else
    eor   b\x, d\x\()_1, b\x, ror #-PENDING & 31
  .endif
    @: let after_theta: u32 = b\x
    @: end theta
.endm

@ OWEDx <- the rotation that is pending in bx.
.macro rho_and_pi x
    find_source \x
    find_turn FROM_Y, ROW, HALF
    .set OWED\x, TURN * LAZY
    @: begin rho x=\x y=FROM_Y half=HALF pending=OWED\x
  .if !LAZY
    rotate_left b\x, TURN
  .endif
    @: let after_rho: u32 = b\x
    @: end rho
    @ Pi takes lane (x, y) to (y, 2x + 3y). Choosing which words to load has done that already.
    @: begin pi x=FROM_Y y=ROW half=HALF pending=OWED\x
    @: let after_pi: u32 = b\x
    @: end pi
.endm

@ Lane (0, 0) is never rotated, so it is never behind. It comes last in its row, when b0 is free.
.macro iota result
    @: begin iota x=0 y=0 half=HALF pending=0
  .if UNROLLED
    add_round_constant \result
  .else
    ldr.w b0, [sp, #CONSTANTS]
    ldr.w b0, [b0, #8 * ROUND + 4 * HALF]           @: let round_constant: u32 = b0
    eor   \result, \result, b0
  .endif
    @: let after_iota: u32 = \result
    @: end iota
.endm

@ result <- bi ^ (~bj & bk). Each instruction brings its second operand into line with its first, so the result
@ is as far behind as bi or as bk, whichever we choose.
.macro chi_into result, i, j, k
    .set TO_X, (\i + 2 * ROW) % 5
    @: begin chi x=TO_X y=ROW half=HALF pending=OWED\i&(OWED\k!=0)
    bic   t, b\k, b\j, ror #(OWED\k - OWED\j) & 31
  .if OWED\k
    eor   \result, b\i, t, ror #(OWED\i - OWED\k) & 31
  .else
    eor   \result, t, b\i, ror #-OWED\i & 31
  .endif
    @: let after_chi: u32 = \result
    @: end chi
  .if TO_X == 0 && ROW == 0
    iota  \result
  .endif
.endm

@ Stores that result. Unrolled code leaves the round's last five where the next round's parities start instead.
.macro chi i, j, k, parity
  .if UNROLLED && LAZY && ROW == 0 && HALF == 0
    chi_into \parity, \i, \j, \k
  .else
    chi_into t, \i, \j, \k
    find_word ROUND+1, TO_X, ROW, HALF
    .if \i == 0
      @ The row's last store has loads to wait for.
      start_store t, state, WORD
    .else
      str.w t, [state, #WORD]
    .endif
  .endif
.endm

@ Takes five words through all the steps, to make one half of row y.
.macro row y, half
    .set ROW, \y
    .set HALF, \half
    @: begin row y=\y half=\half
  .irp x, 0, 1, 2, 3, 4
    load_source \x
  .endr
    finish_store
  .irp x, 0, 1, 2, 3, 4
    theta \x
  .endr
  .irp x, 0, 1, 2, 3, 4
    rho_and_pi \x
  .endr
    chi   1, 2, 3, d2_0
    chi   2, 3, 4, d3_0
    chi   3, 4, 0, d2_1
    chi   4, 0, 1, d0_0
    chi   0, 1, 2, b4
    @: end row
.endm

@ `number` counts from FIRST_ROUND, and `rotations` is explicit or lazy. The assembler takes the round
@ above in the text for the one that ran before.
.set LAZY, 0
.macro round number, rotations
    .set ROUND, \number
    .set AFTER_LAZY, LAZY
  .ifc \rotations, lazy
    .set LAZY, 1
  .else
    .set LAZY, 0
  .endif
    @: begin round index=[sp,#FIRST_ROUND]+\number
    column_effects
    @ In this order, only five halves of D are fetched from the stack.
    row   4, 0
    row   1, 1
    row   3, 0
    row   2, 1
    row   0, 1
    row   1, 0
    row   4, 1
    row   2, 0
    row   3, 1
    row   0, 0
    @: end round
.endm
