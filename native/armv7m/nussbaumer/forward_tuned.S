@ Hom-M and Hom-V as in forward.S, with the same results. Constant time.
@
@ void nussbaumer_hom_m(int32_t matrices[1568], const int32_t a[256]);
@ void nussbaumer_hom_v(int32_t vectors[896], const int32_t a[256]);
@
@ and likewise with _16bit. Most of the gain is in the Toeplitz expansion, which does two diagonals at once.

.syntax unified
.thumb
.include "tuned_groups.inc"

.macro forward_group fetch=load
    rotated_group \fetch
    release_both
    upper_layer forward_butterfly
    forward_butterfly LAYER+1, FIRST,        x0, x1, J,   TURN
    forward_butterfly LAYER+1, FIRST,        x4, x5, J+8, TURN
    forward_butterfly LAYER+1, FIRST+2*SPAN, x2, x7, J,   TURN+8
    store x0, FIRST,        J
    store x1, FIRST+SPAN,   J
    store x4, FIRST,        J+8
    store x5, FIRST+SPAN,   J+8
    store x2, FIRST+2*SPAN, J
    store x7, FIRST+3*SPAN, J
    forward_butterfly_into t, u, LAYER+1, FIRST+2*SPAN, x6, x3, J+8, TURN+8
    hold_word t, FIRST+2*SPAN, J+8
    hold_word u, FIRST+3*SPAN, J+8
    end_group
.endm

@ Diagonal d - 4 is made of the same four words as diagonal d: where that has the blocks (T0, T1, T2, T3), it has
@ (-T3, T0, T1, T2). So the two share their loads, and in the formulas of toom.inc they share these sums:
@
@     A = 3 T2 - 5 T0,    B = 3 T1 + 5 T3,    S = 3 (T1 + T3),    S' = 3 (T0 + T2).
@
@     point   diagonal d           diagonal d - 4
@     0       2 (S - 8 T1 - 2 A)   -2 (2 B - A)
@     2       S + 4 T0             S' - 4 T3         and a factor
@     1/2     A = S' - 8 T0        B = S + 2 T3      and a factor
@     inf     4 (2 B - A)          4 (2 (S' + 2 T2) - B)
@
@ Diagonal 0 has no partner.

@ Stores x as a point of diagonal d.
.macro give x, name, point
    @: let \name: u32 = \x
    store_point \x, \point, 7, 3+DIAGONAL
.endm

.macro give_partner x, point
    @: let partner: u32 = \x
    store_point \x, \point, 7, DIAGONAL-1
.endm

.macro partner_at_ones
    sub   t, x2, x1, lsl #1
    add   t, t, x0, lsl #2                          @ t = 4 T0 - 2 T1 + T2
    add   u, t, x3, lsl #2
    sub.w t, t, x3
    add   u, t, u, lsl #1                           @ 3 t + 7 T3
    sub   t, t, x3, lsl #3                          @ t - 9 T3
    mul   t, t, factor_1
    give_partner t, AT_1
    mul   u, u, factor_minus_1
    give_partner u, AT_MINUS_1
.endm

.macro at_ones_and_minus_2
    sub   t, x3, x2, lsl #1
    add   t, t, x1, lsl #2                          @ t = 4 T1 - 2 T2 + T3
    sub   u, t, x0, lsl #2
    add.w t, t, x0
    add   u, t, u, lsl #1                           @ 3 t - 7 T0
    add   t, t, x0, lsl #3                          @ t + 9 T0
    mul   t, t, factor_1
    give  t, at_1, AT_1
    mul   u, u, factor_minus_1
    give  u, at_minus_1, AT_MINUS_1

    add.w t, x1, x3
    sub.w u, t, x2
    add   u, t, u, lsl #2                           @ 5 (T1 + T3) - 4 T2
    mul   u, u, factor_minus_2
    give  u, at_minus_2, AT_MINUS_2
.endm

@ Leaves S' in t.
.macro partner_at_twos
    add.w t, x0, x2
  .if DIAGONAL
    sub.w u, t, x1
    add   u, t, u, lsl #2                           @ 5 (T0 + T2) - 4 T1
    mul   u, u, factor_minus_2
    give_partner u, AT_MINUS_2
  .endif
    add   t, t, t, lsl #1
  .if DIAGONAL
    sub   u, t, x3, lsl #2
    mul   u, u, factor_2
    give_partner u, AT_2
    add   x2, t, x2, lsl #1                         @ x2 = S' + 2 T2
  .endif
.endm

@ Each block gives way to a sum once it has been used for the last time.
.macro other_points
    sub   t, t, x0, lsl #3                          @ t = A
    add.w u, x1, x3
    add   u, u, u, lsl #1                           @ u = S
    add   x3, u, x3, lsl #1                         @ x3 = B
    add   x0, u, x0, lsl #2
    mul   x0, x0, factor_2
    give  x0, at_2, AT_2
    sub   x1, u, x1, lsl #3
    sub   x1, x1, t, lsl #1
    lsl   x1, x1, #1
    give  x1, at_0, AT_0
    mul   u, t, factor_half
    give  u, at_half, AT_HALF
  .if DIAGONAL
    mul   u, x3, factor_half
    give_partner u, AT_HALF
    rsb   x2, x3, x2, lsl #1
    lsl   x2, x2, #2
    give_partner x2, AT_INFINITY
  .endif
    rsb   t, t, x3, lsl #1                          @ t = 2 B - A
    lsl   u, t, #2
  .if DIAGONAL
    give  u, at_infinity, AT_INFINITY
    rsb   u, u, t, lsl #1
    hold  u, 4*(7*AT_0+DIAGONAL-1)
  .else
    @: let at_infinity: u32 = u
    hold  u, 4*(7*AT_INFINITY+3)
  .endif
.endm

@ The partner's work lies among the other's, so the pictures learn of it afterwards, from memory.
.macro name_partner
    @: begin toeplitz_diagonal row=row diagonal=DIAGONAL-4
    @: let block_0: u32 = -[source, #4*(12 + DIAGONAL)]
    @: let block_1: u32 = [source, #4*DIAGONAL]
    @: let block_2: u32 = [source, #4*(4 + DIAGONAL)]
    @: let block_3: u32 = [source, #4*(8 + DIAGONAL)]
    @: let at_0: u32 = u
    @: let at_1: u32 = [target, #4*(7*AT_1 + DIAGONAL - 1)]
    @: let at_minus_1: u32 = [target, #4*(7*AT_MINUS_1 + DIAGONAL - 1)]
    @: let at_2: u32 = [target, #4*(7*AT_2 + DIAGONAL - 1)]
    @: let at_minus_2: u32 = [target, #4*(7*AT_MINUS_2 + DIAGONAL - 1)]
    @: let at_half: u32 = [target, #4*(7*AT_HALF + DIAGONAL - 1)]
    @: let at_infinity: u32 = [target, #4*(7*AT_INFINITY + DIAGONAL - 1)]
    @: end toeplitz_diagonal
.endm

.macro expand_with_partner diagonal
    .set DIAGONAL, \diagonal
    @: begin toeplitz_diagonal row=row diagonal=DIAGONAL
  .irp k, 0, 1, 2, 3
    load_block \k, DIAGONAL
  .endr
    release u, target
  .if DIAGONAL
    partner_at_ones
  .endif
    at_ones_and_minus_2
    partner_at_twos
    other_points
    @: end toeplitz_diagonal
  .if DIAGONAL
    name_partner
  .endif
.endm

.macro expand_row
  .irp diagonal, 0, 1, 2, 3
    expand_with_partner \diagonal
  .endr
    release u, target
.endm

.include "forward.inc"
