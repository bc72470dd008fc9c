; The forward transform (FIPS 203 Algorithm 9, for any of the rings). Needs transform.inc and a butterfly_*.inc.

; Layer l cuts the array into 2^l blocks. Each block has one twiddle factor, and its butterflies pair its
; first half with its second, two to a turn of the loop. Y starts and ends at the first coefficient.
.macro forward_pass layer
    .set  SPAN, 128 >> \layer
    .set  SIZE, BOUND
    plan_butterflies SIZE

    ;: begin pass layer=\layer layers=1
    set_outer_counter 1<<\layer
.Lblock\@:
    load_twiddle
    aim_at_bottom SPAN
    .if SPAN > 2
    set_counter SPAN/2
.Lbutterflies\@:
    butterfly \layer, SPAN
    butterfly \layer, SPAN
    repeat .Lbutterflies\@, counter, COUNTER
    .else
    .rept SPAN
    butterfly \layer, SPAN
    .endr
    .endif
    advance_top SPAN
    repeat .Lblock\@, outer_counter, OUTER_COUNTER

    advance_top -256
    ;: end pass
.endm

; Defines void name(int16_t a[256]), which goes from natural order to bit-reversed order.
.macro forward_transform name, input, output
begin_function \name
;: in  a: i16[256] = [r25:r24] within -\input .. \input secret
;: out a: i16[256] = [r25:r24] within -\output .. \output
\name:
    enter_transform
    load_modulus
    start_table ntt_twiddles
    .set  BOUND, \input
    .irp layer, 0, 1, 2, 3, 4, 5, 6, 7
    .if \layer < LAYERS
    forward_pass \layer
    .endif
    .endr
    require_within BOUND, \output
    leave_transform
.size \name, . - \name
.endm
