; The inverse transform, as a cyclic transform and a twist. Needs transform.inc, a butterfly_*.inc and
; basemul.inc.
;
; With z the ring's root, the forward transform is a twist, which multiplies residue i by z^i, and then a
; cyclic transform with the root z^2. The inverse undoes the two in turn. Its cyclic part can then use
; Cooley-Tukey butterflies too, and over a quarter of them have the twiddle factor 1.
;
; The assembler follows two sizes. Butterflies by one feed only on each other, and each doubles its inputs:
; CHAIN bounds those. BOUND bounds all coefficients, and grows by one product in each layer.

; (top, bottom) <- (top + bottom, top - bottom), reduced if the next layer could not double them again.
.macro butterfly_by_one layer, span
    ;: begin butterfly layer=\layer index=(Y-a)/2 span=\span modulus=Q
    ;: let twiddle: i16 = 1
    load_bottom RESULT, \span
    load_coefficient OPERAND, 0
    pair_is top, i16, OPERAND
    add_and_subtract 2*CHAIN
    .if REDUCES_CHAIN
    reduce top_out, SPARE, MODULUS, FACTOR
    reduce bottom_out, OPERAND, MODULUS, FACTOR
    .endif
    store_bottom OPERAND, \span
    store_top SPARE
    ;: end butterfly
.endm

; Applies the macro `kind` to one residue in each block of 2*span coefficients, at the same place in all.
; The pointers end one residue on from where they started.
.macro across_blocks kind, layer, span
    .if \span == 128
    .rept RESIDUE
    \kind \layer, \span
    .endr
    .else
    aim_at_bottom \span
    set_counter 128/\span
.Lblock\@:
    .rept RESIDUE
    \kind \layer, \span
    .endr
    advance_top 2*\span-RESIDUE
    .if \span > LONGEST_NEAR_SPAN
    advance_bottom 2*\span-RESIDUE
    .endif
    repeat .Lblock\@, counter, COUNTER
    advance_top RESIDUE-256
    .endif
.endm

; Layer l pairs residues 2^l apart. Pair j of every block takes the same twiddle factor, so the outer loop is
; over j and each factor is fetched once. Y starts and ends at the first coefficient.
.macro inverse_pass layer
    .set  SPAN, RESIDUE << \layer
    .set  REDUCES_CHAIN, (4*CHAIN > INT16_MAX) && (SPAN < 128)

    ;: begin pass layer=\layer layers=1
    .if SPAN == 128
    find_bottom SPAN                ; there is one block, so X just walks along beside Y
    .endif
    across_blocks butterfly_by_one, \layer, SPAN

    .if \layer > 0
    .set  SIZE, BOUND
    plan_butterflies SIZE
    set_outer_counter (1<<\layer)-1
.Ltwiddle\@:
    load_twiddle
    across_blocks butterfly, \layer, SPAN
    repeat .Ltwiddle\@, outer_counter, OUTER_COUNTER
    .endif

    advance_top -SPAN
    ;: end pass

    .set  CHAIN, 2*CHAIN
    .if REDUCES_CHAIN
    .set  CHAIN, REDUCED_BOUND
    .endif
    .if (\layer == 0) || (CHAIN > BOUND)
    .set  BOUND, CHAIN
    .endif
.endm

; Multiplies residue i by entry i of the table. The entries hold z^-i, undo the doubling of each layer, and
; cancel the factor that the base product carries.
.macro twist centred
    ;: begin twist
    start_table intt_twist_factors
    set_outer_counter lo8(256/RESIDUE)  ; 0 counts 256, as the first dec wraps to 255
.Lresidue\@:
    load_twiddle
    .rept RESIDUE
    ;: begin scale index=(Y-a)/2
    load_coefficient OPERAND, 0
    pair_is top, i16, OPERAND
    multiply_by_twiddle
    .if \centred
    movw  OPERAND, RESULT
    centre result, OPERAND, SPARE
    store_top OPERAND
    .else
    store_top RESULT
    .endif
    ;: end scale
    .endr
    repeat .Lresidue\@, outer_counter, OUTER_COUNTER
    ;: end twist
.endm

; Defines void name(int16_t a[256]), which goes from bit-reversed order to natural order. SUM_BOUND is below
; 2^14, so the first layer can double it. An output is a product by a twiddle factor, at most 3q/4 in size,
; unless it is `centred`.
.macro inverse_transform name, centred
    .if \centred
    .set  OUTPUT_BOUND, Q/2
    .else
    .set  OUTPUT_BOUND, 3*Q/4
    .endif
begin_function \name
;: in  a: i16[256] = [r25:r24] within -SUM_BOUND .. SUM_BOUND secret
;: out a: i16[256] = [r25:r24] within -OUTPUT_BOUND .. OUTPUT_BOUND
\name:
    enter_transform
    load_modulus
    start_table intt_twiddles
    .set  CHAIN, SUM_BOUND
    .irp layer, 0, 1, 2, 3, 4, 5, 6, 7
    .if \layer < LAYERS
    inverse_pass \layer
    .endif
    .endr
    twist \centred
    leave_transform
.size \name, . - \name
.endm
