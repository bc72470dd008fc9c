@ What the tuned transforms share. The multiplication needs two registers for a twiddle factor, one to work in and
@ none for q. That leaves room for three factors and four coefficients, so a pass does two layers.
@
@ A product is centred, so a butterfly adds at most q/2 to the size of its top, whatever its bottom was. But a
@ bottom must be within the limit of its factor, which may be as low as 2q. scripts/tables/armv7m-tuned-dilithium.ts
@ follows every coefficient's size, places the reductions that this takes, and writes the passes.

.include "fraction.inc"
.include "passes.inc"
.include "../held_stores.inc"
.include "../groups_of_four.inc"

w0      .req r1     @ w' = round(w * 2^32 / q) of each factor, and its next 16 bits
w0_tail .req r2
w1      .req r3
w1_tail .req r4
w2      .req r5
w2_tail .req r6
t       .req r7

.macro name_factor w
    @: let b_scaled: i32 = \w
    @: let b_tail: i32 = \w\()_tail
.endm

.macro load_twiddles
    ldm   twiddles!, {w0, w0_tail, w1, w1_tail, w2, w2_tail}     @: let twiddles: u32 = twiddles
    name_factor w0
    name_factor w1
    name_factor w2
.endm

.macro begin_loop turns
    mov   counter, #\turns                          @: let counter: u32 = counter
1:
.endm

.macro end_loop step
    end_turn \step
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj), in 9 cycles.
.macro butterfly layer, i, j, w, last=0
    begin_butterfly \layer, \i, \j
    name_twiddle \w
    fraction_multiply x\j, \w, \w\()_tail, t
    end_butterfly \i, \j, 9, \last
.endm

@ xi <- xi - n*q, where n is xi/2^23 rounded to nearest. As q = 2^23 - 2^13 + 1, the result is within
@ 2^22 + 8191 |n|. No coefficient exceeds 64 q, so that is below 0.57 q.
.macro reduce i
    @: begin reduce index=(coefficients-a)/4+GROUP+\i*STRIDE
    sbfx  t, x\i, #0, #23                           @: let a_low: i32 = t
    sub   x\i, x\i, t                               @ 2^23 n
    add   t, t, x\i, asr #10
    sub   x\i, t, x\i, asr #23                      @: let result: i32 = x\i within -57*Q/100 .. 57*Q/100
    @: end reduce
.endm
