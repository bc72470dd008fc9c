; What both kinds of pass share: how coefficients are held, and the shape of a group. Needs window.inc.
;
; Between passes a coefficient is three unsigned bytes, in the first three of its four. They hold its value plus an
; offset that is known when the code is written, so nothing is ever sign-extended.
;
; A pass does two layers on groups of four coefficients. The first layer pairs a with c and b with d. The second
; pairs a with b and c with d.

.equ COEFFICIENT_BYTES, 4

.equ MASK, 22
.equ MINUS_32, 23
.equ PAIR, 10

; The last fold of an inverse gives the value plus this, which one subtraction takes off.
.equ CENTRE, CENTRE_BYTE << 16

.macro enter_tuned
    enter_transform
    .set  WINDOW, 0
    ldi   MINUS_32, -32             ;: let fold_factor: i8 = r(MINUS_32)
.endm

; c is `first_span` coefficients after a, and b is `second_span` after it.
.macro begin_pass layer, first_span, second_span
    .set  LAYER, \layer
    .set  FIRST_SPAN, \first_span
    .set  SECOND_SPAN, \second_span
    ;: begin pass layer=\layer layers=2
.endm

.macro end_pass
    ;: end pass
.endm

; The group whose a is coefficient `index`, and whose inputs all carry `offset`.
.macro group index, offset=0
    .set  A, \index
    .set  B, A + SECOND_SPAN
    .set  C, A + FIRST_SPAN
    .set  D, B + FIRST_SPAN
    .set  OFFSET, \offset
.endm

; Tells the pictures what three registers hold, and the value that they stand for. It makes no code.
.macro held_is name, pair, third, offset=0
    ;: let with_offset: u24 = r(\third):r(\pair+1):r(\pair)
    ;: let \name: i32 = (r(\third):r(\pair+1):r(\pair) & 0xffffff) - (\offset)
.endm

; Tells them the value that a word stands for.
.macro pairs_are name, low, high, offset=0
    ;: let \name: i32 = r(\high+1):r(\high):r(\low+1):r(\low) - (\offset)
.endm

; The function's input is below 2^23 in size, so its three low bytes say all. Flipping their sign bit adds 2^23.
.macro load name, pair, third, index
    reach \index
    ldd   \pair, Y+AT
    ldd   \pair+1, Y+AT+1
    ldd   \third, Y+AT+2
    .if LAYER == 0
    subi  \third, 0x80
    .endif
    held_is \name, \pair, \third, OFFSET
.endm

.macro store pair, third, index
    reach \index
    std   Y+AT, \pair
    std   Y+AT+1, \pair+1
    std   Y+AT+2, \third
.endm

.macro store_word low, high, index
    store \low, \high, \index
    std   Y+AT+3, \high+1
.endm

.macro copy_pairs low, high, from_low, from_high
    movw  \low, \from_low
    movw  \high, \from_high
.endm

; Word <- word + other with `add` and `adc`, or word - other with `sub` and `sbc`.
.macro combine first, next, low, high, other_low, other_high, other_top
    \first \low, \other_low
    \next \low+1, \other_low+1
    \next \high, \other_high
    .ifb \other_top
    \next \high+1, \other_high+1
    .else
    \next \high+1, \other_top
    .endif
.endm

.macro reduce low, high, wide
    ;: begin reduce
    fold  \low, \high, \wide
    ;: end reduce
.endm

.macro begin_scale index
    ;: begin scale index=(Y-a-WINDOW+4*(\index))/4
.endm

; Ends an inverse's last multiplication, whose word stands for its value plus CENTRE.
.macro end_scale low, high, wide, index
    reduce \low, \high, \wide
    subi  \high, CENTRE_BYTE
    sbc   \high+1, \high+1          ; the borrow is the sign
    pairs_are result, \low, \high
    store_word \low, \high, \index
    ;: end scale
.endm
