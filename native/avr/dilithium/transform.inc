; What all the transforms share: registers, moves to and from memory, and the butterfly.
;
; One multiplication takes 20 of the 32 registers for its words alone. That leaves no room for the four
; coefficients of two merged layers, so each pass over the array does one layer (hks23 section 4.2.2).
;
; Barrett and Montgomery run the same loops. They differ only in load_twiddle, multiply_by_twiddle and
; PRODUCT_BOUND, which butterfly_barrett.inc and butterfly_montgomery.inc define.

.include "constants.inc"
.include "../words.inc"
.include "../loops.inc"
.include "../multiply.inc"
.include "multiply_by_q.inc"

; Words, each by its lowest register. Words 4 and 16 belong to the multiplication.
.equ SPARE, 8
.equ RESULT, 12
.equ OPERAND, 20

.equ COEFFICIENT_BYTES, 4

; w <- the next word of the table.
.macro load_flash_word w
    lpm   \w, Z+
    lpm   \w+1, Z+
    lpm   \w+2, Z+
    lpm   \w+3, Z+                  ;: let twiddles: u16 = Z
.endm

; w <- the top coefficient.
.macro load_top w
    ld    \w, Y
    ldd   \w+1, Y+1
    ldd   \w+2, Y+2
    ldd   \w+3, Y+3
.endm

; w <- the bottom coefficient. X takes no displacement, so it walks there and comes back.
.macro load_bottom w
    ld    \w, X+
    ld    \w+1, X+
    ld    \w+2, X+
    ld    \w+3, X
    sbiw  BOTTOM, 3                 ;: let bottom_pointer: u16 = X
.endm

; The top coefficient <- w. Y moves on to the next one.
.macro store_top w
    st    Y+, \w
    st    Y+, \w+1
    st    Y+, \w+2
    st    Y+, \w+3                  ;: let coefficients: u16 = Y
.endm

; The bottom coefficient <- w. X moves on to the next one.
.macro store_bottom w
    st    X+, \w
    st    X+, \w+1
    st    X+, \w+2
    st    X+, \w+3                  ;: let bottom_pointer: u16 = X
.endm

; (top, bottom) <- (top + RESULT, top - RESULT), neither larger in size than `bound`.
.macro add_and_subtract bound
    load_top OPERAND
    word_is top, i32, OPERAND
    copy_word SPARE, OPERAND
    add_word SPARE, RESULT
    ;: let top_out: i32 = r(SPARE+3):r(SPARE+2):r(SPARE+1):r(SPARE) within -\bound .. \bound
    sub_word OPERAND, RESULT
    ;: let bottom_out: i32 = r(OPERAND+3):r(OPERAND+2):r(OPERAND+1):r(OPERAND) within -\bound .. \bound
    store_top SPARE
    store_bottom OPERAND
.endm

; The Cooley-Tukey butterfly: (top, bottom) <- (top + w*bottom, top - w*bottom), for the twiddle factor w
; that was loaded last. Both pointers move on by one coefficient.
.macro butterfly layer, span, bound
    ;: begin butterfly layer=\layer index=(Y-a)/4 span=\span
    load_bottom OPERAND
    word_is bottom, i32, OPERAND
    multiply_by_twiddle
    add_and_subtract \bound
    ;: end butterfly
.endm

; The same for w = 1, where the bottom coefficient is its own product.
.macro butterfly_by_one layer, span, bound
    ;: begin butterfly layer=\layer index=(Y-a)/4 span=\span
    ;: let twiddle: i32 = 1
    load_bottom RESULT
    word_is bottom, i32, RESULT
    add_and_subtract \bound
    ;: end butterfly
.endm
