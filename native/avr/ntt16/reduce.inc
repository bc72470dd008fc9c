; Reductions modulo q. Needs a ring's constants and pairs.inc.

; x <- x - k*q, where k estimates x/q from x's high byte. That
; leaves at most REDUCED_BOUND of any x. Pair q holds q. All
; pairs are in r16 to r23. Clobbers pair t. 13 cycles.
.macro reduce name, x, q, t
    ;: begin reduce
    ldi   \t, ONE_SCALED
    mulsu \x+1, \t
    lsl   r0                ; round to the nearest
    adc   r1, ZERO
    mov   \t, r1            ;: let estimate: i8 = r(\t)
    mulsu \t, \q            ; k*q0
    sub_pair \x, 0
    mul   \t, \q+1          ; k*q1
    sub   \x+1, r0
    pair_within \name, \x, REDUCED_BOUND
    ;: end reduce
.endm

; x <- x - value, unless that is negative. A mask takes the
; place of a branch. Pairs x and t are in r16 or above.
; Clobbers t. 8 cycles.
.macro subtract_if_possible x, value, t
    subi  \x, lo8(\value)
    sbci  \x+1, hi8(\value)
    sbc   \t, \t            ; 0xff if that borrowed
    mov   \t+1, \t
    andi  \t, lo8(\value)
    andi  \t+1, hi8(\value)
    add_pair \x, \t
.endm

; x <- x mod q, in 0 .. q-1, for x in 0 .. 4q-1. 16 cycles.
.macro normalise x, t
    subtract_if_possible \x, 2*Q, \t
    subtract_if_possible \x, Q, \t
.endm

; x <- the value nearest to zero that is congruent to x, for
; |x| < 3q/2. 20 cycles.
.macro centre name, x, t
    ;: begin reduce
    add_constant \x, Q+Q/2
    normalise \x, \t
    add_constant \x, -(Q/2)
    pair_within \name, \x, Q/2
    ;: end reduce
.endm
