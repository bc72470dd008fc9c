; What all the transforms share: registers, moves to and from memory, and the butterfly. Needs words.inc.
;
; One multiplication takes 20 of the 32 registers for its words alone. That leaves no room for the four
; coefficients of two merged layers, so each pass over the array does one layer (hks23 section 4.2.2).
;
; Barrett and Montgomery run the same loops. They differ only in load_twiddle, multiply_by_twiddle and
; PRODUCT_BOUND, which butterfly_barrett.inc and butterfly_montgomery.inc define.

; Words, each by its lowest register. Words 4 and 16 belong to the multiplication.
.equ SPARE, 8
.equ RESULT, 12
.equ OPERAND, 20

; Single registers.
.equ ZERO, 2
.equ OUTER_COUNTER, 3
.equ SCRATCH, 24
.equ COUNTER, 25

; Pointers, each by its low register.
.equ BOTTOM, 26                     ; X, at the butterfly's bottom coefficient
.equ TOP, 28                        ; Y, at its top one
.equ TWIDDLES, 30                   ; Z, the only one that lpm takes

.equ COEFFICIENT_BYTES, 4

; Starts a function whose one argument is the array.
.macro enter_transform
    save  2, 17
    save  28, 29
    clr   ZERO                      ;: let zero: u8 = r(ZERO)
    movw  TOP, r24                  ;: let coefficients: u16 = Y
.endm

.macro leave_transform
    clr   r1
    restore 28, 29
    restore 2, 17
    ret
.endm

; lpm reads only the first 64 KiB of flash. That is where linkers put the .progmem sections.
.macro start_table table
    ldi   TWIDDLES, lo8(\table)
    ldi   TWIDDLES+1, hi8(\table)   ;: let twiddles: u16 = Z
.endm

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

; Moves a pointer by `count` coefficients. The AVR has no addi, so this subtracts the negative.
.macro advance pointer, count
    subi  \pointer, lo8(-COEFFICIENT_BYTES * (\count))
    sbci  \pointer+1, hi8(-COEFFICIENT_BYTES * (\count))
.endm

.macro advance_top count
    advance TOP, \count             ;: let coefficients: u16 = Y
.endm

.macro advance_bottom count
    advance BOTTOM, \count          ;: let bottom_pointer: u16 = X
.endm

; Points X at the coefficient `span` places after Y's.
.macro find_bottom span
    movw  BOTTOM, TOP
    advance_bottom \span
.endm

.macro set_counter count
    ldi   COUNTER, \count           ;: let counter: u8 = r(COUNTER)
.endm

; ldi cannot reach a register below r16, so the count goes by way of SCRATCH.
.macro set_outer_counter count
    ldi   SCRATCH, \count
    mov   OUTER_COUNTER, SCRATCH    ;: let outer_counter: u8 = r(OUTER_COUNTER)
.endm

; Counts a register down, and goes back to `start` until it is zero. The pictures call the register `name`.
; A branch reaches back only 63 instructions, less than one multiplication, so an rjmp does the travelling.
.macro repeat start, name, register
    dec   \register                 ;: let \name: u8 = r(\register)
    breq  .Ldone\@
    rjmp  \start
.Ldone\@:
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
