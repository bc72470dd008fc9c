; Striding Toom-4 (hks24 Appendix C.4.1): its shapes, and what its functions share.
;
; With y = x^4, a polynomial is a0 + a1*x + a2*x^2 + a3*x^3, where ai holds every fourth coefficient from
; number i on. Each ai lives modulo y^64 + 1, so products of them wrap round and do not grow. Toom-4 evaluates
; that cubic in x at seven points, multiplies the values, and interpolates.
;
; All arithmetic is modulo 2^16. Interpolation divides by 8, which leaves Saber's 13 bits and no more.

.include "constants.inc"
.include "../ntt16/pairs.inc"
.include "../drivers.inc"

.equ POLYNOMIAL, 2*256

; The values are seven rows, for the points 0, 1, -1, 2, -2, 1/2 and infinity.
.equ POINTS, 7
.equ COLUMNS, 64
.equ ROW_BYTES, 2*COLUMNS

; A driver keeps the address of its working space beside its three arguments.
.equ FRAME, FOURTH

; I/O addresses.
.equ SPL, 0x3d
.equ SPH, 0x3e
.equ SREG, 0x3f

; p <- p * 2^bits
.macro shift_left p, bits
    .rept \bits
    lsl   \p
    rol   \p+1
    .endr
.endm

; p <- -p, for a pair in r16 or above.
.macro negate_pair p
    com   \p+1
    neg   \p                ; borrows unless it was zero
    sbci  \p+1, -1
.endm

; Moves the stack pointer, and leaves it in r25:r24.
.macro move_stack bytes
    in    r24, SPL
    in    r25, SPH
    add_constant 24, \bytes
    in    r0, SREG
    cli                     ; No interrupt may see half of a new pointer.
    out   SPH, r25
    out   SREG, r0          ; Interrupts resume one instruction later.
    out   SPL, r24
.endm

; Starts a driver of three arguments, with `bytes` of the stack at FRAME.
.macro enter_with_frame bytes
    enter_driver 3
    save  FRAME, FRAME+1
    move_stack -(\bytes)
    adiw  r24, 1            ; The stack pointer is below the last byte in use.
    movw  FRAME, r24
.endm

.macro leave_with_frame bytes
    move_stack \bytes
    restore FRAME, FRAME+1
    leave_driver 3
.endm
