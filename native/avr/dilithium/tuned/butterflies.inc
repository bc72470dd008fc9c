; The butterflies of a group whose twiddle factors are written in the code. Needs memory.inc and multiply.inc.
;
; A product spans up to 2^32, and only a number of 24 bits can be multiplied or stored. Where both outputs of a
; butterfly are next multiplied or stored, they are folded and the product is not. Otherwise the product is.
;
; A fold takes no sign, so a `lift` is added first, and it joins the offset. The generator chooses the lifts and
; says which folds are wide. It follows the range of every register through every call, for all inputs.

.equ DIGIT, MASK

; Each word is a low pair and a high pair. The high pairs in r16 to r21 can be folded.
.equ B_LOW, 4
.equ B_HIGH, 16
.equ D_LOW, 6
.equ D_HIGH, 18
.equ PRODUCT_LOW, 8
.equ PRODUCT_HIGH, 20
.equ A_LOW, 24
.equ A_HIGH, 26
.equ C_LOW, 14
.equ C_HIGH, 30
.equ LOADED, 12

; A top coefficient's fourth byte must be set to something. Half way up a short fold's range, it often saves a lift.
.equ PRELIFT, PRELIFT_BYTE << 24

; The same as `multiply` for a kept twiddle factor, which may be 1.
.macro multiply_loaded low, high, third
    .if W0 == 1
    ;: let twiddle: i32 = 1
    movw  \low, LOADED
    mov   \high, \third
    clr   \high+1
    .else
    multiply \low, \high, LOADED, \third, kept=1
    .endif
.endm

; The word `other` <- top - product, and the product's word <- top + product. Both get `lift`, and the sum gets
; `relift` too. It follows the offsets for the pictures' sake.
.macro spread low, high, top_low, top_high, other_low, other_high, lift, relift, top_offset, product_offset
    lift  \top_low, \top_high, \lift
    copy_pairs \other_low, \other_high, \top_low, \top_high
    combine sub, sbc, \other_low, \other_high, \low, \high
    lift  \top_low, \top_high, \relift
    combine add, adc, \low, \high, \top_low, \top_high
    .set  SUM_OFFSET, \top_offset + \lift + \relift + (\product_offset) % Q
    .set  DIFFERENCE_OFFSET, \top_offset + \lift - (\product_offset) % Q
.endm

; (b, d) <- (b + w*d, b - w*d), folded. If w = 1, then b's next factor is 1 too and it needs no fold.
.macro butterfly_bd lift, relift, wide
    begin_butterfly LAYER, B, FIRST_SPAN
    keep_twiddle
    load  bottom, LOADED, PRODUCT_HIGH, D
    multiply_loaded B_LOW, B_HIGH, PRODUCT_HIGH
    load  top, LOADED, PRODUCT_HIGH, B
    ldi   PRODUCT_HIGH+1, lo8((\lift) >> 24)
    spread B_LOW, B_HIGH, LOADED, PRODUCT_HIGH, D_LOW, D_HIGH, 0, \relift, OFFSET+\lift, OFFSET*W0
    .if W0 == 1
    .set  B_OFFSET, SUM_OFFSET
    pairs_are top_out, B_LOW, B_HIGH, B_OFFSET
    .else
    .set  B_OFFSET, SUM_OFFSET % Q
    reduce B_LOW, B_HIGH, \wide
    held_is top_out, B_LOW, B_HIGH, B_OFFSET
    .endif
    .set  D_OFFSET, DIFFERENCE_OFFSET % Q
    reduce D_LOW, D_HIGH, \wide
    held_is bottom_out, D_LOW, D_HIGH, D_OFFSET
    ;: end butterfly
.endm

; (a, c) <- (a + w*c, a - w*c), as words. Here it is the product that gets `lift`.
.macro butterfly_ac lift=0, wide=0
    begin_butterfly LAYER, A, FIRST_SPAN
    load  bottom, LOADED, D_HIGH+1, C
    multiply_loaded PRODUCT_LOW, PRODUCT_HIGH, D_HIGH+1
    .if W0 != 1
    lift  PRODUCT_LOW, PRODUCT_HIGH, \lift
    reduce PRODUCT_LOW, PRODUCT_HIGH, \wide
    .endif
    load  top, A_LOW, A_HIGH, A
    ldi   A_HIGH+1, PRELIFT_BYTE
    copy_pairs C_LOW, C_HIGH, A_LOW, A_HIGH
    combine add, adc, A_LOW, A_HIGH, PRODUCT_LOW, PRODUCT_HIGH, ZERO
    combine sub, sbc, C_LOW, C_HIGH, PRODUCT_LOW, PRODUCT_HIGH, ZERO
    .set  A_OFFSET, OFFSET + PRELIFT + (OFFSET*W0 + \lift) % Q
    .set  C_OFFSET, OFFSET + PRELIFT - (OFFSET*W0 + \lift) % Q
    pairs_are top_out, A_LOW, A_HIGH, A_OFFSET
    pairs_are bottom_out, C_LOW, C_HIGH, C_OFFSET
    ;: end butterfly
.endm

; Starts the second layer's butterfly on coefficients `top` and `bottom`: A and B, or C and D.
.macro begin_second_layer top, bottom
    begin_butterfly LAYER+1, \top, SECOND_SPAN
    pairs_are top, \top\()_LOW, \top\()_HIGH, \top\()_OFFSET
    .if W0 == 1
    ;: let twiddle: i32 = 1
    pairs_are bottom, B_LOW, B_HIGH, B_OFFSET
    copy_pairs PRODUCT_LOW, PRODUCT_HIGH, B_LOW, B_HIGH
    .else
    held_is bottom, \bottom\()_LOW, \bottom\()_HIGH, \bottom\()_OFFSET
    multiply PRODUCT_LOW, PRODUCT_HIGH, \bottom\()_LOW, \bottom\()_HIGH
    .endif
.endm

; The sum goes to the product's registers, and the difference to b's. A lift of more than the top byte needs a
; word that is all above r15, so c then moves to a's registers.
.macro spread_second_layer top, lift, relift, product_offset
    .set  TOP_OFFSET, \top\()_OFFSET
    .if \top == C && (((\lift) | (\relift)) & 0xffffff) == 0
    spread PRODUCT_LOW, PRODUCT_HIGH, C_LOW, C_HIGH, B_LOW, B_HIGH, \lift, \relift, TOP_OFFSET, \product_offset
    .else
    .if \top == C
    copy_pairs A_LOW, A_HIGH, C_LOW, C_HIGH
    .endif
    spread PRODUCT_LOW, PRODUCT_HIGH, A_LOW, A_HIGH, B_LOW, B_HIGH, \lift, \relift, TOP_OFFSET, \product_offset
    .endif
.endm

; A butterfly of the second layer, whose outputs are folded and stay in registers.
.macro butterfly_held top, bottom, lift, relift, wide
    begin_second_layer \top, \bottom
    spread_second_layer \top, \lift, \relift, \bottom\()_OFFSET*W0
    reduce PRODUCT_LOW, PRODUCT_HIGH, \wide
    held_is top_out, PRODUCT_LOW, PRODUCT_HIGH, SUM_OFFSET%Q
    reduce B_LOW, B_HIGH, \wide
    held_is bottom_out, B_LOW, B_HIGH, DIFFERENCE_OFFSET%Q
    ;: end butterfly
.endm

.macro butterfly_stored top, bottom, lift, relift, wide
    butterfly_held \top, \bottom, \lift, \relift, \wide
    store PRODUCT_LOW, PRODUCT_HIGH, \top
    store B_LOW, B_HIGH, \bottom
.endm

; A butterfly of the forward transform's last layer. Its outputs are signed words, so only the product is folded,
; and the other two lifts cancel all offsets.
.macro butterfly_last top, bottom, product_lift, wide, lift, relift
    begin_second_layer \top, \bottom
    lift  PRODUCT_LOW, PRODUCT_HIGH, \product_lift
    reduce PRODUCT_LOW, PRODUCT_HIGH, \wide
    clr   PRODUCT_HIGH+1
    spread_second_layer \top, \lift, \relift, \bottom\()_OFFSET*W0+\product_lift
    pairs_are top_out, PRODUCT_LOW, PRODUCT_HIGH
    pairs_are bottom_out, B_LOW, B_HIGH
    store_word PRODUCT_LOW, PRODUCT_HIGH, \top
    store_word B_LOW, B_HIGH, \bottom
    ;: end butterfly
.endm

; Multiplies an output of butterfly_held by its own factor, and stores it as coefficient `index`.
.macro twist index, pair, third, lift, wide
    begin_scale \index
    multiply A_LOW, PRODUCT_HIGH, \pair, \third
    lift  A_LOW, PRODUCT_HIGH, \lift
    end_scale A_LOW, PRODUCT_HIGH, \wide, \index
.endm

.macro twist_sum index, lift, wide
    mov   A_HIGH, PRODUCT_HIGH
    twist \index, PRODUCT_LOW, A_HIGH, \lift, \wide
.endm

.macro twist_difference index, lift, wide
    twist \index, B_LOW, B_HIGH, \lift, \wide
.endm
