@ What the blackboard transforms share (hks24, Figure 1).
@
@ Modulo 17, 2^4 = -1, so 2 is an eighth root of unity.
@ Every product is reduced to -8 .. 8 and sums are left as
@ they are, so each layer adds at most 8 to a size.

.equ Q, 17

@ Its powers.
.equ W0, 1
.equ W1, 2
.equ W2, W1*W1
.equ W3, W2*W1

@ Barrett's radix.
.equ BITS, 12
.equ R, 1 << BITS

coefficients .req r0
modulus      .req r1
w            .req r2
t            .req r3
x0           .req r4
x1           .req r5
x2           .req r6
x3           .req r7
h            .req r12

@ Register xi holds a[FIRST + i*STRIDE].
.macro load indices:vararg
  .irp i, \indices
    ldr   x\i, [coefficients, #4*(FIRST+\i*STRIDE)]
                                   @: let coefficient: i32 = x\i
  .endr
.endm

.macro store indices:vararg
  .irp i, \indices
    str   x\i, [coefficients, #4*(FIRST+\i*STRIDE)]
  .endr
.endm

@ Puts a factor in w, and w' = round(w*R/q) in h.
.macro load_twiddle factor
    mov   w, #\factor              @: let twiddle: i32 = w
    ldr   h, =((\factor)*R+Q/2)/Q  @: let b_scaled: i32 = h
.endm

@ t <- y*w - h*q, with h = round(y*w'/R). As |y| <= 32, that
@ fraction is within 1/256 of y*w/q. A multiple of 1/17 is at
@ least 1/34 from a half, so h*q is the nearest multiple.
.macro multiply y
    @: begin modmul bits=BITS
    mul   h, \y, h                 @: let estimate_part: i32 = h
    add   h, h, #R/2               @: let partial_rounded: i32 = h
    asr   h, h, #BITS              @: let estimate: i32 = h
    mul   t, \y, w                 @: let product: i32 = t
    mls   t, h, modulus, t         @: let result: i32 = t within -(Q/2) .. Q/2
    @: end modmul
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj).
.macro butterfly layer, i, j, factor
    @: begin butterfly layer=\layer index=FIRST+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    load_twiddle \factor
    multiply x\j
    sub   x\j, x\i, t              @: let bottom_out: i32 = x\j
    add   x\i, x\i, t              @: let top_out: i32 = x\i
    @: end butterfly
.endm

@ Two layers on four neighbours, which stay in registers.
@ They are a polynomial modulo x^4 - u^2. That splits into
@ x^2 - u and x^2 + u, and these into x -+ v0 and x -+ v1.
.macro two_layers layer, first, u, v0, v1
    .set FIRST, \first
    .set STRIDE, 1
    load  0, 1, 2, 3
    butterfly \layer, 0, 2, \u
    butterfly \layer, 1, 3, \u
    butterfly \layer+1, 0, 1, \v0
    butterfly \layer+1, 2, 3, \v1
    store 0, 1, 2, 3
.endm
