@ The loops that all 16-bit transforms share, so that Plantard and Montgomery pay the same for them.
@
@ A pass goes over the array and does up to three layers of butterflies. It takes the coefficients in 32 groups
@ of eight, which lie STRIDE apart. Groups that use the same twiddle factors form a run, and a table has one
@ row for each run. A coefficient may outgrow 16 bits in its register, but must fit again when it is stored.
@
@ A kind of multiplication supplies TWIDDLE_BYTES and these macros:
@     load_constants    fills `modulus` and `helper`;
@     load_twiddle n    fetches factor n of the row into w;
@     name_twiddle      tells the pictures which factor w stands for;
@     multiply x        leaves w*x in the top half of t, and may clobber x.
@
@ A load takes two cycles, but only one if another load or a store follows it. So each twiddle factor is
@ loaded just before a finished coefficient is stored, wherever there is one. The loops hold only 32-bit
@ instructions, which never straddle two words: hence `.w` wherever 16 bits would do.

.include "../function.inc"

coefficients .req r0
modulus      .req r1
helper       .req r2
w            .req r3
x0           .req r4
x1           .req r5
x2           .req r6
x3           .req r7
x4           .req r8
x5           .req r9
x6           .req r10
x7           .req r11
twiddles     .req r12
t            .req lr

@ That is every register, so the loops keep their ends on the stack.
.equ LAST_GROUP, 0
.equ END_OF_PASS, 4

.set UNROLL, 1  @ the groups in one turn of a loop

.macro begin_transform table
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    sub.w sp, sp, #8
    ldr   twiddles, =\table                         @: let twiddles: u32 = twiddles
    load_constants
.endm

.macro end_transform
    add   sp, #8
    pop   {r4-r11, pc}
.endm

@ Moves the pointer by `step` coefficients, either way.
.macro advance step
  .if (\step) > 0
    add   coefficients, coefficients, #2*(\step)    @: let coefficients: u32 = coefficients
  .elseif (\step) < 0
    sub   coefficients, coefficients, #-2*(\step)   @: let coefficients: u32 = coefficients
  .endif
.endm

@ Coefficient i of the group lives in register xi.
.macro load indices:vararg
  .irp i, \indices
    ldrsh x\i, [coefficients, #2*STRIDE*\i]         @: let coefficient: i16 = x\i
  .endr
.endm

.macro store indices:vararg
  .irp i, \indices
    strh.w x\i, [coefficients, #2*STRIDE*\i]        @: let coefficient: i16 = x\i
  .endr
.endm

@ Loads a group and its first factor, transforms it, and moves on by `step` coefficients. The macro `group`
@ stores all but x0, whose store can move the pointer for nothing. No instruction of a group sets the flags,
@ so a loop's test can be made here, where its load is cheap.
.macro visit group, step, tests
    load_twiddle 0
    load  0, 1, 2, 3, 4, 5, 6, 7
  .if \tests
    ldr   t, [sp, #LAST_GROUP]                      @: let limit: u32 = t
    cmp.w coefficients, t
  .endif
    \group
  .if (\step) > 0 && (\step) < 128
    strh  x0, [coefficients], #2*(\step)            @: let coefficient: i16 = x0
                                                    @: let coefficients: u32 = coefficients
  .else
    store 0
    advance \step
  .endif
.endm

@ Notes on the stack where the pointer will be after `distance` coefficients.
.macro mark slot, distance
    add   t, coefficients, #2*(\distance)           @: let limit: u32 = t
    str   t, [sp, #\slot]
.endm

.macro next_row factors
    add   twiddles, twiddles, #TWIDDLE_BYTES*\factors   @: let twiddles: u32 = twiddles
.endm

@ Does `runs` runs, with `factors` twiddle factors each. Runs start `run_step` coefficients apart, and the
@ groups of a run `step` apart. Leaves the pointer where it found it.
.macro walk group, factors, runs, run_step, step
    .set LENGTH, 32 / \runs
    .set VISITED, 0
  .if LENGTH <= UNROLL
    @ Whole runs fit one turn of the loop.
    mark  LAST_GROUP, (\runs-1)*\run_step+(LENGTH-1)*\step
1:
    .rept UNROLL / LENGTH
    .rept LENGTH - 1
    visit \group, \step, 0
    .endr
    .set VISITED, VISITED + LENGTH
    visit \group, \run_step-(LENGTH-1)*\step, (VISITED==UNROLL)
    next_row \factors
    .endr
    bne.w 1b
  .else
    mark  END_OF_PASS, \runs*\run_step
1:  mark  LAST_GROUP, (LENGTH-1)*\step
2:
    .rept UNROLL - 1
    visit \group, \step, 0
    .endr
    visit \group, \step, 1
    bne.w 2b
    advance \run_step-LENGTH*\step
    next_row \factors
    ldr   t, [sp, #END_OF_PASS]                     @: let limit: u32 = t
    cmp.w coefficients, t
    bne.w 1b
  .endif
    advance -\runs*\run_step
.endm

.macro begin_butterfly layer, i, j
    @: begin butterfly layer=\layer index=(coefficients-a)/2+\i*STRIDE span=(\j-\i)*STRIDE modulus=Q
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj). The last shift of the multiplication comes free.
.macro butterfly layer, i, j
    begin_butterfly \layer, \i, \j
    name_twiddle
    multiply x\j
    sub   x\j, x\i, t, asr #16                      @: let bottom_out: i32 = x\j
    add   x\i, x\i, t, asr #16                      @: let top_out: i32 = x\i
    @: end butterfly
.endm

@ Reduces these coefficients, in a pass that asks for it. Only Montgomery's transforms ever do.
.macro reduce_if_asked indices:vararg
  .if REDUCES
  .irp i, \indices
    @: begin reduce index=(coefficients-a)/2+\i*STRIDE
    barrett_reduce x\i, t, modulus
    @: end reduce
  .endr
  .endif
.endm
