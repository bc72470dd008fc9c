; One layer of the forward transform (FIPS 204 Algorithm 41). Needs a butterfly_*.inc.
;
; Layer l cuts the array into 2^l blocks. Each block has one twiddle factor, and its butterflies pair its
; first half with its second. Y starts and ends at the first coefficient.
;
; Nothing is reduced: a layer adds or subtracts one product, so sizes grow by PRODUCT_BOUND each time.
.macro forward_pass layer
    .set  BLOCKS, 1 << \layer
    .set  SPAN, 128 >> \layer
    .set  BOUND, Q - 1 + (\layer + 1) * PRODUCT_BOUND

    ;: begin pass layer=\layer layers=1
    set_outer_counter BLOCKS
.Lblock\@:
    load_twiddle
    find_bottom SPAN
    set_counter SPAN
.Lbutterfly\@:
    butterfly \layer, SPAN, BOUND
    repeat .Lbutterfly\@, counter, COUNTER

    ; X has run off the end of this block, to the start of the next.
    movw  TOP, BOTTOM               ;: let coefficients: u16 = Y
    repeat .Lblock\@, outer_counter, OUTER_COUNTER

    advance_top -256
    ;: end pass
.endm
