; void striding_toom4_interpolate_add(uint16_t c[256], const uint16_t values[7][64]);
;
; Finds c0 + c1*x + ... + c6*x^6 from each column of values, and adds column j to c from coefficient 4j on.
;
; Dividing by an odd number is multiplying by its inverse modulo 2^16. Each halving loses the top bit, so the
; comments count the bits that are still right. The fewest are 13; what c gets above those means nothing.

.include "layout.inc"

; Pairs. Each starts as the value at one point, and ends as one coefficient.
.equ C0, 2                          ; at 0
.equ C2, 4                          ; at 1
.equ C1, 6                          ; at -1
.equ C4, 8                          ; at 2
.equ C5, 10                         ; at -2
.equ C3, 12                         ; at 1/2, times 64
.equ C6, 14                         ; at infinity

.equ SCRATCH, 18
.equ FACTOR, 20

.equ COUNTER, 24

; p <- p / 2^bits
.macro shift_right p, bits
    .rept \bits
    lsr   \p+1
    ror   \p
    .endr
.endm

; p <- SCRATCH / d, given the inverse of d.
.macro divide p, inverse
    set_pair FACTOR, \inverse
    mul_16x16_lo16 \p, SCRATCH, FACTOR
.endm

; p <- p - a * 2^bits
.macro sub_shifted p, a, bits
    movw  SCRATCH, \a
    shift_left SCRATCH, \bits
    sub_pair \p, SCRATCH
.endm

; From the values at two opposite points, `plus` <- their even part and `minus` <- their odd part.
.macro even_and_odd plus, minus
    movw  SCRATCH, \plus
    sub_pair SCRATCH, \minus
    shift_right SCRATCH, 1
    movw  \minus, SCRATCH
    sub_pair \plus, \minus
.endm

; Loads one value of X's column, and moves X on to the next row.
.macro load_value name, p
    load_next \p, X
    pair_is \name, u16, \p
    add_constant 26, ROW_BYTES - 2
.endm

; Adds three or four pairs to the coefficients at Z, or subtracts them.
.macro update first, next, pairs:vararg
    .set  OFFSET, 0
    .irp  p, \pairs
    ldd   SCRATCH, Z+OFFSET
    ldd   SCRATCH+1, Z+OFFSET+1
    \first SCRATCH, \p
    \next SCRATCH+1, \p+1
    std   Z+OFFSET, SCRATCH
    std   Z+OFFSET+1, SCRATCH+1
    .set  OFFSET, OFFSET + 2
    .endr
.endm

.macro solve
    even_and_odd C2, C1             ; C1 = c1 + c3 + c5: 15 bits
    sub_pair C2, C0
    sub_pair C2, C6                 ; C2 = c2 + c4: 15 bits

    even_and_odd C4, C5
    shift_right C5, 1               ; C5 = c1 + 4*c3 + 16*c5: 14 bits
    sub_pair C4, C0
    sub_shifted C4, C6, 6
    shift_right C4, 2               ; C4 = c2 + 4*c4: 13 bits

    movw  SCRATCH, C4
    sub_pair SCRATCH, C2
    divide C4, INVERSE_OF_3         ; c4: 13 bits
    sub_pair C2, C4                 ; c2: 13 bits

    ; 64*c0 + 16*c2 + 4*c4, by Horner's rule. The factors push the lost bits up: 15 are right.
    movw  SCRATCH, C0
    .irp  next, C2, C4
    shift_left SCRATCH, 2
    add_pair SCRATCH, \next
    .endr
    shift_left SCRATCH, 2
    sub_pair C3, SCRATCH
    sub_pair C3, C6
    shift_right C3, 1               ; C3 = 16*c1 + 4*c3 + c5: 14 bits

    movw  SCRATCH, C1               ; 17*C1 - C5 - C3 = 9*c3
    shift_left SCRATCH, 4
    add_pair SCRATCH, C1
    sub_pair SCRATCH, C5
    sub_pair SCRATCH, C3
    divide C3, INVERSE_OF_9         ; c3: 14 bits

    sub_pair C1, C3                 ; C1 = c1 + c5
    sub_shifted C5, C3, 2           ; C5 = c1 + 16*c5
    movw  SCRATCH, C5
    sub_pair SCRATCH, C1
    divide C5, INVERSE_OF_15        ; c5: 14 bits
    sub_pair C1, C5                 ; c1: 14 bits
.endm

begin_function striding_toom4_interpolate_add
;: in  c: u16[256] = [r25:r24] secret
;: in  values: u16[POINTS*COLUMNS] = [r23:r22] secret
;: out c: u16[256] = [r25:r24]
striding_toom4_interpolate_add:
    save  2, 15
    movw  r30, r24
    movw  r26, r22
    ldi   COUNTER, COLUMNS          ;: let counter: u8 = r(COUNTER)
.Lcolumn:
    ;: begin toom_column column=COLUMNS-r(COUNTER)
    load_value at_0, C0
    load_value at_1, C2
    load_value at_minus_1, C1
    load_value at_2, C4
    load_value at_minus_2, C5
    load_value at_half, C3
    load_value at_infinity, C6
    add_constant 26, 2 - POINTS*ROW_BYTES
    solve
    .irp  i, 0, 1, 2, 3, 4, 5, 6
    pair_is block_\i, u16, C\i
    .endr
    ;: end toom_column

    update add, adc, C0, C1, C2, C3
    adiw  r30, 2*4
    dec   COUNTER                   ;: let counter: u8 = r(COUNTER)
    breq  .Lwrap
    update add, adc, C4, C5, C6
    rjmp  .Lcolumn

.Lwrap:
    ; The last column's top three pass x^256, which is -1.
    add_constant 30, -POLYNOMIAL
    update sub, sbc, C4, C5, C6
    clr   r1
    restore 2, 15
    ret
.size striding_toom4_interpolate_add, . - striding_toom4_interpolate_add
