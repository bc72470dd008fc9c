@ What the forward and inverse Fermat number transforms share. The loops are those of Dilithium's transforms.
@
@ In three layers every twiddle factor is a power of two, which needs no register. That leaves room for
@ eight coefficients, so one pass does all three. The other four layers go two to a pass.

.include "arithmetic.inc"
.include "../dilithium/passes.inc"

t  .req r1
w0 .req r2      @ the three twiddle factors of a run, in a pass of two layers
w1 .req r3
w2 .req r4
x4 .req r4      @ the rest of a group of eight, in the pass of three
x5 .req r5
x6 .req r6
x7 .req r7

.macro load_twiddles
    ldm.w twiddles!, {w0, w1, w2}                   @: let twiddle: i32 = w0
                                                    @: let twiddle: i32 = w1
                                                    @: let twiddle: i32 = w2
                                                    @: let twiddles: u32 = twiddles
.endm

@ Cooley-Tukey with the factor w = sign * 2^shift: (xi, xj) <- (xi + w*xj, xi - w*xj).
@ An operand is shifted for free, so the multiplication takes no time at all.
.macro shift_butterfly layer, i, j, shift, sign=1
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE modulus=Q
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \sign * (1 << \shift)
  .if \sign > 0
    add   x\i, x\i, x\j, lsl #\shift                @: let top_out: i32 = x\i
    sub   x\j, x\i, x\j, lsl #\shift + 1            @: let bottom_out: i32 = x\j
  .else
    sub   x\i, x\i, x\j, lsl #\shift                @: let top_out: i32 = x\i
    add   x\j, x\i, x\j, lsl #\shift + 1            @: let bottom_out: i32 = x\j
  .endif
    @: end butterfly
.endm

@ Applies `folding`, which is fold or fold_byte, to the listed coefficients of the group.
.macro reduce_with folding, indices:vararg
  .irp i, \indices
    @: begin reduce index=(coefficients-a)/4+\i*STRIDE
    \folding x\i, t
    @: end reduce
  .endr
.endm

@ The pass of three layers: `group` works on eight coefficients that lie 32 apart, in x0 to x7.
.macro pass_of_eights group, layer
    .set LAYER, \layer
    .set STRIDE, 32
    @: begin pass layer=\layer layers=3
    mov   counter, #STRIDE                          @: let counter: u32 = counter
1:
  load_eight
    \group
  store_eight 1
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    advance -STRIDE
    @: end pass
.endm

@ Forward layer 0 splits y^8 + 1, for y = x^32, by 16^2 = -1. The next two take square roots again.
.macro three_layers_of_shifts
    @               layer i  j  shift
    shift_butterfly 0,    0, 4, 4
    shift_butterfly 0,    1, 5, 4
    shift_butterfly 0,    2, 6, 4
    shift_butterfly 0,    3, 7, 4

    shift_butterfly 1,    0, 2, 2
    shift_butterfly 1,    1, 3, 2
    shift_butterfly 1,    4, 6, 6
    shift_butterfly 1,    5, 7, 6

    shift_butterfly 2,    0, 1, 1
    shift_butterfly 2,    2, 3, 5
    shift_butterfly 2,    4, 5, 3
    shift_butterfly 2,    6, 7, 7
.endm

.macro first_three_layers
    three_layers_of_shifts
    reduce_with fold, 0, 1, 2, 3, 4, 5, 6, 7
.endm

@ Three layers of a cyclic inverse. The factors are 1, 1/4 = -64, 1/16 = -16 and 1/64 = -4.
.macro cyclic_inverse_of_eight layer
    @               layer     i  j  shift sign
    plain_butterfly \layer,   0, 1
    plain_butterfly \layer,   2, 3
    plain_butterfly \layer,   4, 5
    plain_butterfly \layer,   6, 7

    plain_butterfly \layer+1, 0, 2
    shift_butterfly \layer+1, 1, 3, 4,    -1
    plain_butterfly \layer+1, 4, 6
    shift_butterfly \layer+1, 5, 7, 4,    -1

    plain_butterfly \layer+2, 0, 4
    shift_butterfly \layer+2, 1, 5, 6,    -1
    shift_butterfly \layer+2, 2, 6, 4,    -1
    shift_butterfly \layer+2, 3, 7, 2,    -1
.endm
