; void striding_toom4_evaluate(uint16_t values[7][64], const uint16_t a[256]);
;
; Four neighbouring coefficients are a cubic. Its values at the seven points are one column of the output.
; The value at 1/2 is taken eight times, to keep it whole. Opposite points share their even and odd parts.

.include "layout.inc"

; Pairs.
.equ A0, 18
.equ A1, 20
.equ A2, 22
.equ A3, 24
.equ EVEN, 14
.equ ODD, 12
.equ VALUE, 0

.equ COUNTER, 16

; Stores pair p in a row of Z's column, and leaves Z in that row.
.macro store_value name, row, p
    pair_is \name, u16, \p
    .if \row != ROW
    add_constant 30, (\row - ROW) * ROW_BYTES
    .endif
    .set  ROW, \row
    st    Z, \p
    std   Z+1, \p+1
.endm

; Stores EVEN + ODD in a row, and EVEN - ODD in the next.
.macro store_opposites name, opposite, row
    movw  VALUE, EVEN
    add_pair VALUE, ODD
    store_value \name, \row, VALUE
    sub_pair EVEN, ODD
    store_value \opposite, \row+1, EVEN
.endm

begin_function striding_toom4_evaluate
;: in  a: u16[256] = [r23:r22] secret
;: out values: u16[POINTS*COLUMNS] = [r25:r24]
striding_toom4_evaluate:
    save  12, 16
    movw  r30, r24
    movw  r26, r22
    ldi   COUNTER, COLUMNS          ;: let counter: u8 = r(COUNTER)
.Lcolumn:
    ;: begin toom_column column=COLUMNS-r(COUNTER)
    .irp  i, 0, 1, 2, 3
    load_next A\i, X
    pair_is block_\i, u16, A\i
    .endr
    .set  ROW, 0
    store_value at_0, 0, A0

    movw  EVEN, A0                  ; a0 + a2
    add_pair EVEN, A2
    movw  ODD, A1                   ; a1 + a3
    add_pair ODD, A3
    store_opposites at_1, at_minus_1, 1

    movw  EVEN, A2                  ; a0 + 4*a2
    shift_left EVEN, 2
    add_pair EVEN, A0
    movw  ODD, A3                   ; 2*a1 + 8*a3
    shift_left ODD, 2
    add_pair ODD, A1
    shift_left ODD, 1
    store_opposites at_2, at_minus_2, 3

    ; 8*a0 + 4*a1 + 2*a2 + a3, by Horner's rule.
    .irp  next, A1, A2, A3
    shift_left A0, 1
    add_pair A0, \next
    .endr
    store_value at_half, 5, A0
    store_value at_infinity, 6, A3
    ;: end toom_column

    add_constant 30, 2 - 6*ROW_BYTES
    dec   COUNTER                   ;: let counter: u8 = r(COUNTER)
    breq  .Ldone
    rjmp  .Lcolumn
.Ldone:
    clr   r1
    restore 12, 16
    ret
.size striding_toom4_evaluate, . - striding_toom4_evaluate
