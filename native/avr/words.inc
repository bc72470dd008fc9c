; Words of 32 bits on a machine of 8.
;
; A word lives in four registers in a row, low byte first, and
; goes by the number of the lowest: word 20 is r23:r22:r21:r20.
; That number is even, so that movw can copy two bytes at once.
;
; Every multiplication lands in r1:r0, so r1 cannot stay zero
; as it does in C. A kernel clears another register, calls it
; ZERO, and adds it wherever only a carry is left to add.

; Tells the pictures what word w holds. It makes no code.
.macro word_is name, type, w
    ;: let \name: \type = r(\w+3):r(\w+2):r(\w+1):r(\w)
.endm

; The same for the 64 bits of two words in a row.
.macro long_is name, type, w
    ;: let \name: \type = r(\w+7):r(\w+6):r(\w+5):r(\w+4):r(\w+3):r(\w+2):r(\w+1):r(\w)
.endm

; c <- a
.macro copy_word c, a
    movw  \c, \a
    movw  \c+2, \a+2
.endm

; c <- c + a
.macro add_word c, a
    add   \c, \a
    adc   \c+1, \a+1
    adc   \c+2, \a+2
    adc   \c+3, \a+3
.endm

; c <- c - a
.macro sub_word c, a
    sub   \c, \a
    sbc   \c+1, \a+1
    sbc   \c+2, \a+2
    sbc   \c+3, \a+3
.endm

; r0 <- the byte that would extend word w: 0xff or 0x00.
.macro sign_to_r0 w
    mov   r0, \w+3
    lsl   r0
    sbc   r0, r0
.endm

; Pushes registers first to last. avr-gcc expects a function
; to keep r2 to r17, r28 and r29.
.macro save first, last
    .set  SAVED, \first
    .rept \last - \first + 1
    push  SAVED
    .set  SAVED, SAVED + 1
    .endr
.endm

; Undoes `save first, last`.
.macro restore first, last
    .set  SAVED, \last
    .rept \last - \first + 1
    pop   SAVED
    .set  SAVED, SAVED - 1
    .endr
.endm

; Opens a function in a section of its own, so that the linker
; can drop it.
.macro begin_local_function name
.section .text.\name, "ax", @progbits
.type \name, @function
.endm

.macro begin_function name
begin_local_function \name
.global \name
.endm
