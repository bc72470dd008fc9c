@ A run of n loads takes n + 1 cycles, and a store straight after it fits into the last of them. But a load
@ straight after a store waits a cycle. So a kernel gains two cycles for each group of words if it leaves one
@ result in a spare register, and stores that behind the loads of the next group.

@ Notes that x belongs `offset` bytes past a pointer. Emits nothing.
.macro hold x, offset
    .set HELD_\x, \offset
.endm

@ Stores x, if it is being held.
.macro release x, pointer
  .ifdef HELD_\x
    .if HELD_\x >= 0
      str.w \x, [\pointer, #HELD_\x]
      .set HELD_\x, -1
    .endif
  .endif
.endm
