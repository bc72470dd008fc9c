@ What the constant-time Montgomery transforms share. Operands and constants are all held in halves, which
@ takes every register, so a pass does one layer (GKS21).

.include "montgomery.inc"
.include "passes.inc"

q_low    .req r1
q_high   .req r2
neg_qinv .req r3
w_low    .req r4    @ the halves of the twiddle factor, in Montgomery form
w_high   .req r5
k_low    .req r6
k_high   .req r7

.macro load_constants
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
    movw  q_low, #Q & 0xffff                        @: let q_low: u32 = q_low
    movw  q_high, #Q >> 16                          @: let q_high: i32 = q_high
.endm

@ The table holds one word for each factor. Loading it in halves saves splitting it.
@ The pointer moves first, because a later load that moved it could not overlap the one before.
.macro load_twiddles
    ldrh  w_low, [twiddles], #4                     @: let b_montgomery_low: u32 = w_low
                                                    @: let twiddles: u32 = twiddles
    ldrsh w_high, [twiddles, #-2]                   @: let b_montgomery_high: i32 = w_high
.endm

@ x1 <- (x1*2^16 + x2) * b / 2^32 (mod q). Clobbers x2, x3 and k.
.macro multiply_halves b_low, b_high
    montgomery_ct x2, x1, \b_low, \b_high, q_low, q_high, neg_qinv, k_low, k_high, x3
.endm
