; The inverse transform, as a cyclic transform and a twist. Needs a butterfly_*.inc.
;
; With z = 1753, the forward transform is a twist, which multiplies coefficient i by z^i, and then a cyclic
; transform with the root z^2. The inverse undoes the two in turn. Its cyclic part can then use Cooley-Tukey
; butterflies too, and 255 of the 1024 have the twiddle factor 1.
;
; Nothing needs reducing on the way. Butterflies by one feed only on each other, and each doubles its inputs:
; after layer l they reach 2^(l+1) * (q-1). Any other top coefficient left that chain in an earlier layer, and
; has gained one product in each since. The largest value is thus 256 * (q-1), which is just below 2^31.

.include "centre.inc"

; Applies the macro `kind` to one pair in each block of 2*span coefficients, at the same place in all.
; Y then moves on by one coefficient from where it started.
.macro across_blocks kind, layer, span, bound
    find_bottom \span
    set_counter 128/\span
.Lbutterfly\@:
    \kind \layer, \span, \bound
    advance_top 2*\span-1
    advance_bottom 2*\span-1
    repeat .Lbutterfly\@, counter, COUNTER
    advance_top 1-256
.endm

; Layer l pairs coefficients 2^l apart. Pair j of every block takes the twiddle factor z^(-256*j / 2^l), so
; the outer loop is over j and each factor is fetched once. Y starts and ends at the first coefficient.
.macro inverse_pass layer
    .set  SPAN, 1 << \layer

    ;: begin pass layer=\layer layers=1
    .set  BOUND, 2 * SPAN * (Q - 1)
    across_blocks butterfly_by_one, \layer, SPAN, BOUND

    .if SPAN > 1
    .set  BOUND, SPAN * (Q - 1) + \layer * PRODUCT_BOUND
    set_outer_counter SPAN-1
.Ltwiddle\@:
    load_twiddle
    across_blocks butterfly, \layer, SPAN, BOUND
    repeat .Ltwiddle\@, outer_counter, OUTER_COUNTER
    .endif

    advance_top -SPAN
    ;: end pass
.endm

; Multiplies coefficient i by entry i of `table`, and centres it. The entries hold z^-i, and also 1/256,
; because each of the eight layers doubled every value.
.macro twist table
    ;: begin twist
    start_table \table
    set_outer_counter 0             ; counts 256, as the first dec wraps to 255
.Lcoefficient\@:
    ;: begin scale index=(Y-a)/4
    load_twiddle
    load_top OPERAND
    word_is top, i32, OPERAND
    multiply_by_twiddle

    ;: begin reduce
    copy_word OPERAND, RESULT
    centre OPERAND, SCRATCH, COUNTER    ; there is no inner loop, so COUNTER is free
    ;: end reduce

    store_top OPERAND
    ;: end scale
    repeat .Lcoefficient\@, outer_counter, OUTER_COUNTER
    ;: end twist
.endm
