; Macros for drivers: functions that make a product out of calls to its stages. Needs words.inc.
;
; A driver moves its arguments to registers that the stages keep. An address is then written as in C, as such
; a register plus a number of bytes: VECTOR+2*POLYNOMIAL. Polynomials fill whole pages of 256 bytes, so the
; assembler finds the register in the low byte of that sum and the offset in the rest.

; Where a driver keeps its first, second, third and fourth argument.
.equ FIRST, 2
.equ SECOND, 4
.equ THIRD, 6
.equ FOURTH, 8

; Starts a driver that has `count` pointers as its arguments.
.macro enter_driver count
    save  FIRST, FIRST+2*\count-1
    .set  ARGUMENT, 0
    .rept \count
    movw  FIRST+2*ARGUMENT, 24-2*ARGUMENT
    .set  ARGUMENT, ARGUMENT + 1
    .endr
.endm

.macro leave_driver count
    restore FIRST, FIRST+2*\count-1
    ret
.endm

; Pair `pair`, which is r16 or above, <- an address.
.macro point pair, address
    movw  \pair, (\address) & 0xff
    .if (\address) >> 8
    subi  \pair+1, lo8(-((\address) >> 8))
    .endif
.endm

; Calls a function with up to three addresses.
.macro invoke function, first, second, third
    point 24, \first
    .ifnb \second
    point 22, \second
    .endif
    .ifnb \third
    point 20, \third
    .endif
    call  \function
.endm

; The same, as a region of the given kind.
.macro stage kind, function, first, second, third
    ;: begin \kind
    invoke \function, \first, \second, \third
    ;: end \kind
.endm

; void name(T vector[count][256], T c[256]);
;
; Multiplies each polynomial of a vector by Dilithium's challenge c, in place, with the three stages of one
; transform. T is a signed number of `bits` bits. c is transformed once, and is left so. The vector's
; coefficients are at most `size` in size and c has `tau` coefficients of 1 or -1, so a product's are at most
; tau*size. An inverse that centres its output thus gives the true integers, if tau*size < q/2.
.macro challenge_product name, count, size, tau, bits, forward, multiply, inverse
begin_function \name
;: in  vector: i\bits[256*\count] = [r25:r24] within -\size .. \size secret
;: in  c: i\bits[256] = [r23:r22] within -1 .. 1 secret
;: out product: i\bits[256*\count] = [r25:r24] within -\tau*\size .. \tau*\size
;: out c_transformed: i\bits[256] = [r23:r22]
\name:
    enter_driver 2
    stage forward_reused, \forward, SECOND
    .set  ENTRY, FIRST
    .rept \count
    stage forward, \forward, ENTRY
    stage basemul, \multiply, ENTRY, ENTRY, SECOND
    stage inverse, \inverse, ENTRY
    .set  ENTRY, ENTRY + 256*\bits/8
    .endr
    leave_driver 2
.size \name, . - \name
.endm
