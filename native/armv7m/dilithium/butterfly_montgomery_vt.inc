@ What the variable-time Montgomery transforms share. A pass does two layers (GKS21).

.include "montgomery.inc"
.include "passes.inc"

modulus  .req r1
neg_qinv .req r2
w0       .req r3    @ the three twiddle factors of a run, in Montgomery form
w1       .req r4
w2       .req r5
t0       .req r6
t1       .req r7

.macro load_constants
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm

.macro load_twiddles
    ldm   twiddles!, {w0, w1, w2}                   @: let twiddle_montgomery: i32 = w0
                                                    @: let twiddle_montgomery: i32 = w1
                                                    @: let twiddle_montgomery: i32 = w2
                                                    @: let twiddles: u32 = twiddles
.endm
