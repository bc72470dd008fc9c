@ The passes of three layers in Dilithium's transforms on the Cortex-M4. Eight layers are merged 3 + 3 + 2,
@ after Abdulrahman, Hwang, Kannwischer and Sprenkels (AHKS22). The last two use the loops of passes.inc.
@
@ Such a pass needs all fourteen registers, so the pointer to the table waits in s14. Besides the macros that
@ m4_layers.inc asks for, a transform supplies `fetch_twiddles last`, which loads factors 0 to `last` of a run.

.include "../m4_layers.inc"

x4 .req r4
x5 .req r5
x6 .req r6
x7 .req r7
t  .req lr

@ Transforms the eight coefficients at the pointer, then moves on by `step` coefficients.
.macro visit group, step
    use_twiddle 0
  load_eight
    \group
  store_eight \step
.endm

@ Layers 0 to 2, where all 32 groups have the same factors and start `step` coefficients apart.
.macro first_pass group, last_factor, stride, step
    .set LAYER, 0
    .set STRIDE, \stride
    @: begin pass layer=0 layers=3
    fetch_twiddles \last_factor
    vmov  s14, twiddles
    begin_loop 4*32*\step
    visit \group, \step
    end_loop
    @: end pass
.endm

@ Layers 3 to 5: eight runs of four groups. Runs start `run_step` apart, and their groups `step` apart.
.macro second_pass group, stride, run_step, step
    .set LAYER, 3
    .set STRIDE, \stride
    @: begin pass layer=3 layers=3
    begin_loop 4*8*\run_step
    vmov  twiddles, s14
    fetch_twiddles 6
    vmov  s14, twiddles
  .rept 3
    visit \group, \step
  .endr
    visit \group, \run_step-3*\step
    end_loop
    vmov  twiddles, s14                             @: let twiddles: u32 = twiddles
    @: end pass
.endm
