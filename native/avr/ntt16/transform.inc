; What the 16-bit transforms share: registers, moves to and from memory, and the butterfly.
; Needs a ring's constants.
;
; Each pass over the array does one layer, as in hks24: a second layer's twiddle factors and coefficients
; would not fit in r16 to r23, where the signed multiplications need them.
;
; A file butterfly_*.inc supplies the multiplication, as the macros load_modulus, load_twiddle,
; multiply_by_twiddle and bound_product. The last sets PRODUCT_BOUND from the size of the operand. With it the
; assembler follows the sizes from layer to layer, and puts a reduction only where 16 bits could overflow.

.include "pairs.inc"
.include "reduce.inc"
.include "../loops.inc"

.equ COEFFICIENT_BYTES, 2

; After its layers, a transform has cut a polynomial into residues of this many coefficients.
.equ RESIDUE, 256 >> LAYERS

; Pairs, each by its lower register. Pair 4 and registers 8 to 11 belong to the multiplication.
.equ RESULT, 12
.equ MODULUS, 16
.equ OPERAND, 18
.equ FACTOR, 20
.equ SPARE, 22

; ldd and std reach 63 bytes past Y. A bottom coefficient that is further from its top one needs X.
.equ LONGEST_NEAR_SPAN, 16

.macro load_q
    set_pair MODULUS, Q
    pair_is q, i16, MODULUS
.endm

; p <- the next pair of the table.
.macro load_flash_pair p
    lpm   \p, Z+
    lpm   \p+1, Z+                  ;: let twiddles: u16 = Z
.endm

; p <- the coefficient `place` places after Y's.
.macro load_coefficient p, place
    ldd   \p, Y+2*(\place)
    ldd   \p+1, Y+2*(\place)+1
.endm

.macro store_top p
    store_next \p, Y                ;: let coefficients: u16 = Y
.endm

; Makes ready for butterflies that pair Y's coefficient with the one `span` places on.
.macro aim_at_bottom span
    .if \span > LONGEST_NEAR_SPAN
    find_bottom \span
    .endif
.endm

.macro load_bottom p, span
    .if \span > LONGEST_NEAR_SPAN
    ld    \p, X+
    ld    \p+1, X
    sbiw  BOTTOM, 1
    .else
    load_coefficient \p, \span
    .endif
    pair_is bottom, i16, \p
.endm

; This comes before store_top, which moves Y.
.macro store_bottom p, span
    .if \span > LONGEST_NEAR_SPAN
    store_next \p, X                ;: let bottom_pointer: u16 = X
    .else
    std   Y+2*\span, \p
    std   Y+2*\span+1, \p+1
    .endif
.endm

; Plans a layer of butterflies on coefficients of at most `size`. Their outputs will be at most BOUND.
; Multiplying a bottom coefficient also reduces it, so only the top ones can need reducing.
.macro plan_butterflies size
    bound_product \size
    .set  REDUCES_TOP, \size + PRODUCT_BOUND > INT16_MAX
    .if REDUCES_TOP
    .set  BOUND, REDUCED_BOUND + PRODUCT_BOUND
    .else
    .set  BOUND, \size + PRODUCT_BOUND
    .endif
.endm

; (SPARE, OPERAND) <- (OPERAND + RESULT, OPERAND - RESULT), neither larger in size than `bound`.
.macro add_and_subtract bound
    movw  SPARE, OPERAND
    add_pair SPARE, RESULT
    pair_within top_out, SPARE, \bound
    sub_pair OPERAND, RESULT
    pair_within bottom_out, OPERAND, \bound
.endm

; The Cooley-Tukey butterfly: (top, bottom) <- (top + w*bottom, top - w*bottom), for the twiddle factor w
; that was loaded last, as plan_butterflies has planned it. The pointers move on by one coefficient.
.macro butterfly layer, span
    ;: begin butterfly layer=\layer index=(Y-a)/2 span=\span modulus=Q
    load_bottom OPERAND, \span
    multiply_by_twiddle
    load_coefficient OPERAND, 0
    pair_is top, i16, OPERAND
    .if REDUCES_TOP
    reduce top, OPERAND, MODULUS, SPARE
    .endif
    add_and_subtract BOUND
    store_bottom OPERAND, \span
    store_top SPARE
    ;: end butterfly
.endm

; Stops the assembler if a contract promises less than its function can keep to.
.macro require_within size, promise
    .if \size > \promise
    .error "the output can be larger than the contract says"
    .endif
.endm
