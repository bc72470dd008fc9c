@ What the variable-time Barrett transforms share. A pass does two layers (hks23, section 4.2.1).
@
@ A group needs three twiddle factors, each with its w' = round(w * 2^32 / q), and there are registers for
@ two. The first layer's factor stays in u for the whole run; the second layer's two take turns in v.

.include "barrett.inc"
.include "passes.inc"

modulus  .req r1
u        .req r2
u_scaled .req r3
v        .req r4
v_scaled .req r5
t0       .req r6
t1       .req r7

@ The table holds three pairs (w, w') for each run. Takes the first, and moves past all three.
.macro load_twiddles
    ldrd  u, u_scaled, [twiddles], #24              @: let twiddle: i32 = u
                                                    @: let b_scaled: i32 = u_scaled
                                                    @: let twiddles: u32 = twiddles
.endm

@ Takes pair 1 or 2 of the current run.
.macro load_v pair
    ldrd  v, v_scaled, [twiddles, #8*\pair - 24]    @: let twiddle: i32 = v
                                                    @: let b_scaled: i32 = v_scaled
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj).
@ Whatever xj was, both results are within 1.25 q of the old xi.
.macro butterfly layer, i, j, w, w_scaled
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \w
    barrett_floor x\j, \w, \w_scaled, modulus, t0, t1
    add_and_subtract x\i, x\j
    @: end butterfly
.endm
