; The pointers and counters with which a transform walks over its array, whatever the width of a
; coefficient. Needs words.inc, and COEFFICIENT_BYTES by the time a macro is used.

; Single registers.
.equ ZERO, 2
.equ OUTER_COUNTER, 3
.equ SCRATCH, 24
.equ COUNTER, 25

; Pointers, each by its low register.
.equ BOTTOM, 26                     ; X, at the butterfly's bottom coefficient
.equ TOP, 28                        ; Y, at its top one
.equ TWIDDLES, 30                   ; Z, the only one that lpm takes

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

; The same for a loop that a branch can span, which saves a cycle.
.macro repeat_nearby start, name, register
    dec   \register                 ;: let \name: u8 = r(\register)
    brne  \start
.endm
