; What is left to do on the buffer at TO when a sweep has ended. Needs slice.inc.
;
; Lanes are rings, so slice 0 needed the bits that slice 7 has only now put in the queue. It took zeros instead.
; Theta and rho are linear, so adding those bits to each lane's first byte makes up for it.

.equ MISSING, TEMPORARY             ; the bit that a column's D lacked
.equ BYTE, TEMPORARY + 1
.equ ZERO, TEMPORARY + 3

; Mends a lane and rotates it left by `bits`. Only its last byte, b7, is in a register yet.
.macro rotate_whole b0, b1, b2, b3, b4, b5, b6, b7, lane, bits
    .set  AT, 0
    .irp register, \b0, \b1, \b2, \b3, \b4, \b5, \b6
    lds   \register, buffers+TO+8*\lane+AT
    .set  AT, AT + 1
    .endr
    eor   \b0, MISSING              ;: let after_theta: u64 = \b7:\b6:\b5:\b4:\b3:\b2:\b1:\b0

    .if \bits < 4
    .rept \bits
    lsl   \b0
    .irp register, \b1, \b2, \b3, \b4, \b5, \b6, \b7
    rol   \register
    .endr
    adc   \b0, ZERO
    .endr
    .set  AT, 0
    .else
    ; It is shorter to go right, and to store the lane one byte higher.
    mov   BYTE, \b0
    .rept 8 - \bits
    lsr   BYTE
    .irp register, \b7, \b6, \b5, \b4, \b3, \b2, \b1, \b0
    ror   \register
    .endr
    .endr
    .set  AT, 1
    .endif

    ;: let after_rho: u64 = \b7:\b6:\b5:\b4:\b3:\b2:\b1:\b0
    .irp register, \b0, \b1, \b2, \b3, \b4, \b5, \b6, \b7
    sts   buffers+TO+8*\lane+(AT&7), \register
    .set  AT, AT + 1
    .endr
.endm

.macro add_to_first_byte lane, bits
    lds   BYTE, buffers+TO+8*\lane
    eor   BYTE, \bits
    sts   buffers+TO+8*\lane, BYTE
.endm

.macro finish_lane register, lane, bits, unused
    .if ROTATED_WHOLE >> \bits & 1
    with_free_registers rotate_whole, \register, \lane, \bits
    .elseif \bits == 1
    mov   SCRATCH, MISSING          ; this lane is rotated already, and lacks a bit of its own too
    shift_through_queue SCRATCH
    add_to_first_byte \lane, SCRATCH
    .else
    add_to_first_byte \lane, MISSING
    .endif
.endm

; The columns come in the order in which theta_and_store filled the queue.
.macro finish_sweep
    ;: begin rho
    clr   ZERO                      ;: let zero: u8 = r(ZERO)
    .irp x, 0, 3, 1, 4, 2
    clr   MISSING
    shift_through_queue MISSING
    column_\x finish_lane
    .endr
    ;: end rho
.endm
