; One pointer for coefficients that lie far apart. Needs words.inc, loops.inc and COEFFICIENT_BYTES.
;
; ldd and std reach the 64 bytes from Y on. The assembler keeps track of where in the array Y is, as the byte
; offset WINDOW, and moves it only when a coefficient is out of reach. Inside a loop, offsets and indices are
; those of its first turn.

.macro move_window offset
    .set  DISTANCE, (\offset) - WINDOW
    .set  WINDOW, WINDOW + DISTANCE
    .if DISTANCE & 0xff
    subi  TOP, lo8(-DISTANCE)
    sbci  TOP+1, hi8(-DISTANCE)     ;: let coefficients: u16 = Y
    .elseif DISTANCE
    subi  TOP+1, hi8(-DISTANCE)     ;: let coefficients: u16 = Y
    .endif
.endm

; Makes Y+AT the address of coefficient `index`. A move by whole pages of 256 bytes saves a cycle.
.macro reach index
    .set  WANTED, COEFFICIENT_BYTES * (\index)
    .set  AT, (WANTED - WINDOW) & 0xff
    .if AT > 64 - COEFFICIENT_BYTES
    .set  AT, 0
    .endif
    .if WINDOW != WANTED - AT
    move_window WANTED-AT
    .endif
.endm

; Starts code that runs `count` times, each `step` coefficients further on, with Y at coefficient `index`.
; The count goes in register `counter`, by way of SCRATCH if ldi cannot reach it.
.macro begin_loop counter, count, step, index
    .set  LOOP_COUNTER, \counter
    .set  STEP_BYTES, COEFFICIENT_BYTES * \step
    .set  LAST_TURN_BYTES, STEP_BYTES * (\count - 1)
    .set  LOOP_WINDOW, COEFFICIENT_BYTES * (\index)
    move_window LOOP_WINDOW
    .if \counter < 16
    ldi   SCRATCH, \count
    mov   \counter, SCRATCH
    .else
    ldi   \counter, \count
    .endif
    ;: let counter: u8 = r(\counter)
1:
.endm

.macro end_loop
    .set  LAST_WINDOW, WINDOW + LAST_TURN_BYTES
    dec   LOOP_COUNTER              ;: let counter: u8 = r(LOOP_COUNTER)
    breq  .Ldone\@
    move_window LOOP_WINDOW+STEP_BYTES
    rjmp  1b
.Ldone\@:
    .set  WINDOW, LAST_WINDOW
.endm

; Opens the region of the butterfly on coefficients `index` and `index + span`.
.macro begin_butterfly layer, index, span
    ;: begin butterfly layer=\layer index=(Y-a-WINDOW+COEFFICIENT_BYTES*(\index))/COEFFICIENT_BYTES span=\span modulus=Q
.endm
