; The product of two transformed polynomials, coefficient by coefficient. Needs a macro
; multiply_coefficients, which sets RESULT from the words at Y and X and moves both on.

.include "transform.inc"
.include "centre.inc"

; w <- the coefficient at `pointer`, which moves on to the next one.
.macro load_next w, pointer
    ld    \w, \pointer+
    ld    \w+1, \pointer+
    ld    \w+2, \pointer+
    ld    \w+3, \pointer+
.endm

; The body of void f(int32_t c[256], const int32_t a[256], const int32_t b[256]), where c may be a or b.
; With `accumulate`, the product is added to c. With `centred`, each result is fully reduced.
.macro pointwise accumulate, centred
    enter_transform
    movw  r30, r24                  ; Z walks over c,
    movw  r28, r22                  ; Y over a
    movw  r26, r20                  ; and X over b
    set_outer_counter 0             ; counts 256, as the first dec wraps to 255
.Lcoefficient\@:
    multiply_coefficients

    .set  OUTPUT, RESULT
    .if \accumulate
    .set  OUTPUT, OPERAND
    ld    OPERAND, Z
    ldd   OPERAND+1, Z+1
    ldd   OPERAND+2, Z+2
    ldd   OPERAND+3, Z+3
    add_word OPERAND, RESULT
    .elseif \centred
    .set  OUTPUT, OPERAND
    copy_word OPERAND, RESULT
    .endif

    .if \centred
    ;: begin reduce
    centre OUTPUT, SCRATCH, COUNTER
    ;: end reduce
    .endif

    st    Z+, OUTPUT
    st    Z+, OUTPUT+1
    st    Z+, OUTPUT+2
    st    Z+, OUTPUT+3
    repeat .Lcoefficient\@, outer_counter, OUTER_COUNTER
    leave_transform
.endm
