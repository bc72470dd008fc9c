; The inverse transform, as a cyclic transform and a twist. Needs transform.inc.
;
; With z = 1753, the forward transform is a twist, which multiplies coefficient i by z^i, and then a cyclic
; transform with the root z^2. The inverse undoes the two in turn. Its cyclic part can then use Cooley-Tukey
; butterflies too, and 255 of the 1024 have the twiddle factor 1.
;
; Nothing needs reducing on the way. Butterflies by one feed only on each other, and each doubles its inputs:
; after layer l they reach 2^(l+1) * (q-1). Any other top coefficient left that chain in an earlier layer, and
; has gained one product in each since. The largest value is thus 256 * (q-1), which is just below 2^31.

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

; w <- w - value, for a word in r16 or above. The carry is set if that borrows.
.macro sub_constant w, value
    subi  \w, lo8((\value) >> 0)
    sbci  \w+1, lo8((\value) >> 8)
    sbci  \w+2, lo8((\value) >> 16)
    sbci  \w+3, lo8((\value) >> 24)
.endm

; w <- the value nearest to zero that is congruent to w, for w in -q .. 4q. Clobbers registers t and k.
; All are r16 or above. It finds (w + (q-1)/2) mod q, then takes (q-1)/2 off again. 36 cycles.
.macro centre w, t, k
    ; One more q makes the word positive, and it stays below 6q.
    sub_constant \w, -(Q+Q/2)

    ; q is just below 2^23, so t = w >> 23 is the quotient by q or one less.
    mov   \k, \w+2
    mov   \t, \w+3
    lsl   \k
    rol   \t

    ; w - t*q is in 0 .. 2q.
    ldi   \k, lo8(Q >> 8)
    mul   \t, \k
    sub   \w, \t
    sbc   \w+1, r0
    sbc   \w+2, r1
    sbc   \w+3, ZERO
    ldi   \k, lo8(Q >> 16)
    mul   \t, \k
    sub   \w+2, r0
    sbc   \w+3, r1

    ; Take off one q more, and give it back through a mask if that borrowed.
    sub_constant \w, Q
    sbc   \t, \t                    ; the mask; the carry stays
    mov   \k, \t
    andi  \t, lo8(Q >> 8)
    andi  \k, lo8(Q >> 16)
    adc   \w, ZERO                  ; the carry is q's low byte, 1
    adc   \w+1, \t
    adc   \w+2, \k
    adc   \w+3, ZERO

    sub_constant \w, Q/2
    ;: let result: i32 = r(\w+3):r(\w+2):r(\w+1):r(\w) within -(Q-1)/2 .. (Q-1)/2
.endm

; Multiplies coefficient i by entry i of `table`, and centres it. The entries hold z^-i, and also 1/256,
; because each of the eight layers doubled every value.
.macro twist table
    ;: begin twist
    start_table \table
    set_outer_counter 0             ; counts 256, as the first dec wraps to 255
.Lcoefficient\@:
    load_twiddle
    load_top OPERAND
    word_is top, i32, OPERAND
    multiply_by_twiddle

    ;: begin reduce
    copy_word OPERAND, RESULT
    centre OPERAND, SCRATCH, COUNTER    ; there is no inner loop, so COUNTER is free
    ;: end reduce

    store_top OPERAND
    repeat .Lcoefficient\@, outer_counter, OUTER_COUNTER
    ;: end twist
.endm
