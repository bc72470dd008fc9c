@ What the constant-time Barrett transforms share. A twiddle factor takes three registers and the
@ multiplication three more, so a pass does one layer (hks23, section 4.2.1).

.include "barrett.inc"
.include "passes.inc"

modulus .req r1
w       .req r2     @ the twiddle factor
w_low   .req r3     @ the halves of w' = round(w * 2^32 / q)
w_high  .req r4
t0      .req r5
t1      .req r6
t2      .req r7

@ The table holds pairs (w, w'). Loading w' in halves saves splitting it.
@ The pointer moves first, because a later load that moved it could not overlap the one before.
.macro load_twiddles
    ldr   w, [twiddles], #8                         @: let twiddle: i32 = w
                                                    @: let twiddles: u32 = twiddles
    ldrh  w_low, [twiddles, #-4]                    @: let b_scaled_low: u32 = w_low
    ldrsh w_high, [twiddles, #-2]                   @: let b_scaled_high: i32 = w_high
.endm

@ Cooley-Tukey: (top, bottom) <- (top + w*bottom, top - w*bottom), from memory to memory.
@ Whatever the bottom was, both results are within 3.25 q of the old top.
.macro butterfly step
    @: begin butterfly layer=LAYER index=(coefficients-a)/4 span=STRIDE
    @: let twiddle: i32 = w
    ldr   x0, [coefficients]                        @: let top: i32 = x0
    ldr   x1, [coefficients, #4*STRIDE]             @: let bottom: i32 = x1
    barrett_approx x1, w, w_low, w_high, modulus, t0, t1, t2
    store_sum_and_difference x1, \step
    @: end butterfly
.endm
