@ The loop of the functions that treat every coefficient alike.
@ As in passes.inc, it holds only 32-bit instructions, so that none straddles two words.

counter .req lr

@ Does `body offset` for each of 256 coefficients, which lies `offset` bytes past each of the `pointers`.
@ A turn does `per_turn` of them, which share the cost of the branch and of moving the pointers.
.macro sweep body, per_turn, pointers:vararg
    mov   counter, #256 / \per_turn                 @: let counter: u32 = counter
1:
    .set OFFSET, 0
  .rept \per_turn
    \body OFFSET
    .set OFFSET, OFFSET + 4
  .endr
  .irp pointer, \pointers
    add   \pointer, \pointer, #OFFSET               @: let coefficients: u32 = \pointer
  .endr
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
.endm
