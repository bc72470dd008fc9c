@ Three layers of butterflies on eight registers, x0 to x7, for the Cortex-M4's transforms.
@
@ That leaves no register for most twiddle factors or for a loop counter. They wait in floating-point
@ registers, from which a word comes back in one cycle, where a load takes two.
@
@ A transform supplies the pointer `coefficients`, the spare register `t`, and these macros:
@     use_twiddle n                  makes factor n the current one;
@     butterfly layer, i, j          (xi, xj) <- (xi + w*xj, xi - w*xj), for the current factor w;
@     plain_butterfly layer, i, j    the same for w = 1.
@ Each group below starts with factor 0 as the current one.

@ Forward: splits a block into halves, quarters and eighths, each by a factor of its own.
.macro three_splits
    butterfly LAYER, 0, 4
    butterfly LAYER, 1, 5
    butterfly LAYER, 2, 6
    butterfly LAYER, 3, 7

    use_twiddle 1
    butterfly LAYER+1, 0, 2
    butterfly LAYER+1, 1, 3
    use_twiddle 2
    butterfly LAYER+1, 4, 6
    butterfly LAYER+1, 5, 7

    use_twiddle 3
    butterfly LAYER+2, 0, 1
    use_twiddle 4
    butterfly LAYER+2, 2, 3
    use_twiddle 5
    butterfly LAYER+2, 4, 5
    use_twiddle 6
    butterfly LAYER+2, 6, 7
.endm

@ The first layers of a cyclic inverse. The factors other than 1 are a fourth root of unity and two eighth
@ roots. x0 and x4 pass through additions alone, and so can grow eightfold.
.macro first_three_joins
    plain_butterfly 0, 0, 1
    plain_butterfly 0, 2, 3
    plain_butterfly 0, 4, 5
    plain_butterfly 0, 6, 7

    plain_butterfly 1, 0, 2
    plain_butterfly 1, 4, 6
    butterfly 1, 1, 3
    butterfly 1, 5, 7

    plain_butterfly 2, 0, 4
    butterfly 2, 2, 6
    use_twiddle 1
    butterfly 2, 1, 5
    use_twiddle 2
    butterfly 2, 3, 7
.endm

@ Later layers of a cyclic inverse: joins neighbours, then pairs, then halves.
.macro three_joins
    butterfly LAYER, 0, 1
    butterfly LAYER, 2, 3
    butterfly LAYER, 4, 5
    butterfly LAYER, 6, 7

    use_twiddle 1
    butterfly LAYER+1, 0, 2
    butterfly LAYER+1, 4, 6
    use_twiddle 2
    butterfly LAYER+1, 1, 3
    butterfly LAYER+1, 5, 7

    use_twiddle 3
    butterfly LAYER+2, 0, 4
    use_twiddle 4
    butterfly LAYER+2, 1, 5
    use_twiddle 5
    butterfly LAYER+2, 2, 6
    use_twiddle 6
    butterfly LAYER+2, 3, 7
.endm

@ What stands between these two repeats until the pointer has moved on by `bytes`. Then it is moved back.
@ The loop's end waits in s15.
.macro begin_loop bytes
    .set LOOP_BYTES, \bytes
    add   t, coefficients, #LOOP_BYTES              @: let limit: u32 = t
    vmov  s15, t
1:
.endm

.macro end_loop
    vmov  t, s15                                    @: let limit: u32 = t
    cmp.w coefficients, t
    bne.w 1b
    sub   coefficients, coefficients, #LOOP_BYTES   @: let coefficients: u32 = coefficients
.endm
