@ The loops that the 32-bit transforms share, so that Barrett and Montgomery pay the same for them.
@
@ A pass goes over the array and does one or more layers of butterflies. It takes the coefficients a group
@ at a time: two for one layer, four for two. The coefficients of a group lie STRIDE apart. Groups that use
@ the same twiddle factors form a run, and the factors are loaded once for each run.
@
@ A transform supplies two macros:
@     load_twiddles    fetches the factors of the next run;
@     GROUP step       transforms the group at `coefficients`, then moves on by `step` coefficients.
@
@ The Cortex-M3 fetches one aligned word a cycle, and can stall on an instruction that straddles two. So the
@ loops hold only 32-bit instructions: hence the high registers here, and `.w` wherever 16 bits would do.

coefficients .req r0
x0           .req r8
x1           .req r9
x2           .req r10
x3           .req r11
twiddles     .req r12
counter      .req lr

.equ UNROLL, 4  @ the most groups in one turn of a loop

@ Moves the pointer by `step` coefficients, either way.
.macro advance step
  .if (\step) > 0
    add   coefficients, coefficients, #4*(\step)    @: let coefficients: u32 = coefficients
  .endif
  .if (\step) < 0
    sub   coefficients, coefficients, #-4*(\step)   @: let coefficients: u32 = coefficients
  .endif
.endm

@ Stores x at the pointer and moves on. That is free if the distance fits the store's 8-bit offset.
.macro store_and_advance x, step
  .if (\step) > 0 && (\step) < 64
    str   \x, [coefficients], #4*(\step)            @: let coefficients: u32 = coefficients
  .else
    str   \x, [coefficients]
    advance \step
  .endif
.endm

@ Coefficient i of the group lives in register xi.
.macro load i
    ldr   x\i, [coefficients, #4*STRIDE*\i]         @: let coefficient: i32 = x\i
.endm

.macro store i
    str   x\i, [coefficients, #4*STRIDE*\i]
.endm

@ Loads in a row overlap, so these take five cycles and not eight.
.macro load_four
    load  0
    load  1
    load  2
    load  3
.endm

.macro store_four step
    store 3
    store 2
    store 1
    store_and_advance x0, \step
.endm

@ For a pass of three layers, which names x4 to x7 itself.
.macro load_eight
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        load \i
    .endr
.endm

.macro store_eight step
    .irp i, 7, 6, 5, 4
        store \i
    .endr
    store_four \step
.endm

@ Does `runs` runs of `length` groups each; length is a power of two. Runs start `run_step` coefficients
@ apart, and the groups of a run `step` apart. Leaves the pointer where it found it.
.macro walk group, runs, run_step, length, step
  .if \length <= UNROLL
    @ A whole run fits one turn of the loop.
    mov   counter, #\runs                           @: let counter: u32 = counter
1:  load_twiddles
    .rept \length - 1
    \group \step
    .endr
    \group \run_step-(\length-1)*\step
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
  .else
    @ Registers are scarce, so one counter serves both loops: a run ends when the number of groups left
    @ is a multiple of its length.
    mov   counter, #\runs*\length                   @: let counter: u32 = counter
1:  load_twiddles
2:
    .rept UNROLL
    \group \step
    .endr
    sub   counter, counter, #UNROLL                 @: let counter: u32 = counter
    tst   counter, #\length - 1
    bne.w 2b
    advance \run_step-\length*\step
    cmp   counter, #0
    bne.w 1b
  .endif
    advance -\runs*\run_step
.endm

@ A pass in which each block of neighbouring coefficients has its own factors.
.macro block_pass group, layer, layers, stride
    .set LAYER, \layer
    .set STRIDE, \stride
    .set BLOCK, STRIDE << \layers
    .set BLOCKS, 256 / BLOCK
    @: begin pass layer=\layer layers=\layers
    walk \group, BLOCKS, BLOCK, STRIDE, 1
    @: end pass
.endm

@ A pass of a cyclic inverse, where all blocks use the same factors. With the blocks written one under
@ another, a run is a column. Does every column, or only first, first + every, and so on.
.macro column_pass group, layer, layers, first=0, every=1
    .set LAYER, \layer
    .set STRIDE, 1 << \layer
    .set BLOCK, STRIDE << \layers
    .set BLOCKS, 256 / BLOCK
    .set COLUMNS, (STRIDE - \first + \every - 1) / \every
    @: begin pass layer=\layer layers=\layers
    advance \first
    walk \group, COLUMNS, \every, BLOCKS, BLOCK
    advance -\first
    @: end pass
.endm

@ (top, bottom) <- (top + bottom, top - bottom), with no third register.
.macro add_and_subtract top, bottom
    add.w \top, \top, \bottom                       @: let top_out: i32 = \top
    sub   \bottom, \top, \bottom, lsl #1            @: let bottom_out: i32 = \bottom
.endm

@ A butterfly on xi and xj whose twiddle factor is 1, so that nothing is multiplied.
.macro plain_butterfly layer, i, j
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = 1
    add_and_subtract x\i, x\j
    @: end butterfly
.endm

@ The end of a one-layer butterfly: stores x0 + product and x0 - product. Clobbers x3.
@ The addition stands between the stores so that it hides a slow RAM's wait for the first.
.macro store_sum_and_difference product, step
    sub   x3, x0, \product                          @: let bottom_out: i32 = x3
    str   x3, [coefficients, #4*STRIDE]
    add.w x0, x0, \product                          @: let top_out: i32 = x0
    store_and_advance x0, \step
.endm
