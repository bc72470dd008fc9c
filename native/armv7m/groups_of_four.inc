@ What the tuned transforms share: passes of two layers, over groups of four coefficients that lie STRIDE apart.
@
@ One turn of a loop does several groups, each with code of its own, so that a coefficient is reduced only where
@ it must be. A group starts GROUP coefficients past the pointer.
@
@ Needs dilithium/passes.inc, held_stores.inc, the modulus Q, and a spare register named t.

.macro begin_pass layer, stride
    .set LAYER, \layer
    .set STRIDE, \stride
    @: begin pass layer=\layer layers=2
.endm

.macro end_pass
    @: end pass
.endm

@ Loads the group into x0 to x3, and stores the last result of the group before it.
.macro load_group first, instruction=ldr, byte=0
    .set GROUP, \first
  .irp i, 0, 1, 2, 3
    \instruction x\i, [coefficients, #4*(GROUP + \i*STRIDE) + \byte]   @: let coefficient: i32 = x\i
  .endr
    release t, coefficients
.endm

.macro store_each indices:vararg
  .irp i, \indices
    str   x\i, [coefficients, #4*(GROUP + \i*STRIDE)]
  .endr
.endm

@ Applies `action` to each coefficient whose number is among the `digits`.
.macro for_each action, digits
  .ifnb \digits
    .irpc i, \digits
    \action \i
    .endr
  .endif
.endm

.macro end_turn step
    release t, coefficients
    advance \step
.endm

.macro begin_butterfly layer, i, j
    @: begin butterfly layer=\layer index=(coefficients-a)/4+GROUP+\i*STRIDE span=(\j-\i)*STRIDE modulus=Q
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
.endm

@ No register holds the twiddle factor w itself. The pictures get it back from `scaled`, which is about w * 2^32/q.
.macro name_twiddle scaled
    @: let twiddle: i32 = ((\scaled*Q + (1 << 31) + (Q << 32)) >> 32) - Q
.endm

@ (xi, xj) <- (xi + p, xi - p), where the product p is t shifted down by `shift` places.
@ The group's last butterfly also stores xj, and leaves the sum in t for the next group to store.
.macro end_butterfly i, j, shift, last=0
    sub   x\j, x\i, t, asr #\shift                  @: let bottom_out: i32 = x\j
  .if \last
    store_each \j
    add.w t, x\i, t, asr #\shift                    @: let top_out: i32 = t
    hold  t, 4*(GROUP+\i*STRIDE)
  .else
    add.w x\i, x\i, t, asr #\shift                  @: let top_out: i32 = x\i
  .endif
    @: end butterfly
.endm
