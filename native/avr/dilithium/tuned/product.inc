; Montgomery's product of two factors of three unsigned bytes, neither of which is a constant.
; Needs constants.inc, words.inc, loops.inc and bytewise.inc.

; The product has seven registers. Its last three become the result.
.equ PRODUCT, 4
.equ RESULT, PRODUCT + 4
.equ PAIR, 12
.equ Q_BYTE_1, 14
.equ Q_BYTE_2, 15

; Both factors pass through this word, and the first then waits in three other registers.
.equ WORD, 16
.equ FIRST, 20
.equ MINUS_32, 23

; WORD's three low bytes <- the next coefficient (mod q). With 8q added it is below 15q, so h is at most 14 and
; the fold is below 1.02q.
.macro load_factor name, pointer
    ld    WORD, \pointer+
    ld    WORD+1, \pointer+
    ld    WORD+2, \pointer+
    ld    WORD+3, \pointer+
    lift  WORD, WORD+2, 8*Q
    fold  WORD, WORD+2, wide=0
    ;: let \name: u24 = r(WORD+2):r(WORD+1):r(WORD) within 0 .. 102*Q/100
.endm

; Adds x0*y1 at byte 1 of the product and x1*y2 at byte 3, with one chain of carries.
.macro add_odd_columns x, y
    mul   \x, \y+1
    movw  PAIR, r0
    mul   \x+1, \y+2
    add   PRODUCT+1, PAIR
    adc   PRODUCT+2, PAIR+1
    adc   PRODUCT+3, r0
    adc   PRODUCT+4, r1
    adc   PRODUCT+5, ZERO
.endm

; Adds x0*y2 at byte 2.
.macro add_even_column x, y
    mul   \x, \y+2
    add   PRODUCT+2, r0
    adc   PRODUCT+3, r1
    adc   PRODUCT+4, ZERO
    adc   PRODUCT+5, ZERO
.endm

.macro multiply_factors
    .irp byte, 0, 1, 2
    mul   FIRST+\byte, WORD+\byte
    movw  PRODUCT+2*\byte, r0
    .endr
    add_odd_columns FIRST, WORD
    add_odd_columns WORD, FIRST
    add_even_column FIRST, WORD
    add_even_column WORD, FIRST
    clr   PRODUCT+6
    ;: let product: u64 = r(PRODUCT+5):r(PRODUCT+4):r(PRODUCT+3):r(PRODUCT+2):r(PRODUCT+1):r(PRODUCT)
.endm

; q's low byte is 1, so taking away q times the product's lowest byte k clears that byte, and the rest loses
; k * (q >> 8).
.macro clear_byte k
    mul   \k, Q_BYTE_1
    movw  PAIR, r0
    mul   \k, Q_BYTE_2
    add   r0, PAIR+1
    adc   r1, ZERO
    sub   \k+1, PAIR
    sbc   \k+2, r0
    sbc   \k+3, r1
    .set  ABOVE, \k + 4
    .rept PRODUCT + 7 - ABOVE
    sbc   ABOVE, ZERO
    .set  ABOVE, ABOVE + 1
    .endr
.endm

; RESULT <- FIRST * WORD / 2^32 (mod q).
; The four steps take less than 2^32 * q from a product of at most (1.02q)^2, so -q < result < q/400.
.macro multiply_and_reduce
    ;: begin modmul
    multiply_factors
    .irp byte, 0, 1, 2, 3
    clear_byte PRODUCT+\byte
    .endr
    ;: let result: i24 = r(RESULT+2):r(RESULT+1):r(RESULT) within -(Q-1) .. Q/400
    ;: end modmul

    mov   RESULT+3, RESULT+2        ; its sign
    lsl   RESULT+3
    sbc   RESULT+3, RESULT+3
.endm

; Starts a function whose first three arguments are pointers, and puts them in Z, Y and X.
.macro enter_product
    enter_transform
    movw  r30, r24
    movw  r28, r22
    movw  r26, r20
    ldi   SCRATCH, lo8(Q >> 8)
    ldi   SCRATCH+1, lo8(Q >> 16)
    movw  Q_BYTE_1, SCRATCH
    ldi   MINUS_32, -32
.endm
