; The steps of a round on one slice: byte SLICE of all 25 lanes, which r0 to r24 hold. Needs lanes.inc.
;
; A sweep reads the buffer at FROM and writes that at TO. It rotates every lane TURN places further than rho.

; The bits that rotations by one carry from a slice to the next.
.equ QUEUE, 25

; Four registers for whatever step is running.
.equ TEMPORARY, 26
.equ SCRATCH, 28

; How a lane is rotated depends on its offset modulo 8, since whole bytes are only a matter of address:
;   0           not at all
;   1           as it is stored, through QUEUE: 2 cycles a byte
;   4, 7        as it is fetched, from two neighbouring bytes: 6 and 4 cycles a byte
;   2, 3, 5, 6  whole, between two sweeps: 6 to 7 cycles a byte
.equ ROTATED_WHOLE, 1<<2 | 1<<3 | 1<<5 | 1<<6

; register <- this slice's byte of `lane`, rotated left by `offset`.
.macro fetch register, lane, offset
    .set  PLACES, (\offset + TURN) & 63
    .set  UPPER, FROM + 8*\lane + ((SLICE - PLACES/8) & 7)
    .set  LOWER, FROM + 8*\lane + ((SLICE - PLACES/8 - 1) & 7)
    .if PLACES % 8 == 7
    lds   \register, buffers+LOWER
    lds   SCRATCH, buffers+UPPER
    lsr   SCRATCH
    ror   \register
    .elseif PLACES % 8 == 4
    lds   \register, buffers+UPPER
    lds   SCRATCH, buffers+LOWER
    eor   SCRATCH, \register        ; the upper byte's low half beside the lower byte's high half,
    andi  SCRATCH, 0xf0
    eor   \register, SCRATCH
    swap  \register                 ; each on the wrong side until now
    .else
    lds   \register, buffers+UPPER
    .endif
    ;: let after_pi: u8 = \register
.endm

; Chi on row y, in 12 cycles: output i is input i plus (input i+1 `gate` input i+2).
;
; Some lanes are kept complemented, which turns each of chi's "and not"s into a plain `and` or `or`. Only one
; use of input 0 is left to invert: `inversion` says which. A gate destroys an operand, so the first two work
; on copies, and the others come when that operand is needed no more.
.macro chi y, inversion, gate_0, gate_1, gate_2, gate_3, gate_4
    .set  IN_0, 4*\y
    .set  IN_1, 4*\y + 1
    .set  COPY_0, 4*\y + 2
    .set  COPY_1, 4*\y + 3
    .set  IN_2, 20 + \y
    .set  IN_3, TEMPORARY
    .set  IN_4, TEMPORARY + 1

    ;: begin chi
    movw  COPY_0, IN_0
    .ifnc \inversion, gate_3
    com   COPY_0
    .endif
    \gate_0 COPY_1, IN_2
    .ifc \inversion, gate_4_and_sum
    eor   COPY_1, COPY_0            ;: let after_chi: u8 = r(COPY_1)
    .else
    eor   COPY_1, IN_0              ;: let after_chi: u8 = r(COPY_1)
    .endif
    \gate_4 COPY_0, IN_1
    eor   COPY_0, IN_4              ;: let after_chi: u8 = r(COPY_0)
    .ifc \inversion, gate_3
    com   IN_0
    .endif
    \gate_3 IN_0, IN_4
    eor   IN_0, IN_3                ;: let after_chi: u8 = r(IN_0)
    \gate_2 IN_4, IN_3
    \gate_1 IN_3, IN_2
    eor   IN_2, IN_4                ;: let after_chi: u8 = r(IN_2)
    eor   IN_1, IN_3                ;: let after_chi: u8 = r(IN_1)
    ;: end chi
.endm

; Adds the byte of the round's constant that is in SCRATCH.
.macro iota
    ;: let round_constant: u8 = r(SCRATCH)
    eor   FIRST_LANE, SCRATCH       ;: let after_iota: u8 = r(FIRST_LANE)
.endm

; Shifts a register left. Its top bit joins the queue, and it gets the bit that it lost in the slice before.
; QUEUE and the carry hold nine bits between them, so a slice does this eight times and then rolls QUEUE once more.
.macro shift_through_queue register
    rol   QUEUE
    rol   \register
.endm

.macro add_to_parity register, lane, bits, parity
    .if \lane < 5
    mov   \parity, \register
    .else
    eor   \parity, \register
    .endif
.endm

.macro find_parity x, parity
    column_\x add_to_parity, \parity
    ;: let parity: u8 = r(\parity)
.endm

; The last byte of a lane that is rotated whole stays in its register, where finish_sweep finds it.
.macro add_effect_and_store register, lane, bits, effect
    eor   \register, \effect        ;: let after_theta: u8 = \register
    .if \bits == 1
    shift_through_queue \register
    .endif
    .if SLICE < 7 || (ROTATED_WHOLE >> \bits & 1) == 0
    sts   buffers+TO+8*\lane+SLICE, \register
    .endif
.endm

; Adds D[x] = C[x-1] + (C[x+1] rotated by 1) to column x, and stores it. D[x] takes the place of C[x+1].
.macro finish_column x, before, after
    shift_through_queue \after
    eor   \after, \before           ;: let effect: u8 = r(\after)
    column_\x add_effect_and_store, \after
.endm

; Theta, and the slice goes to memory. In this order of columns each parity is last used by being rotated.
.macro theta_and_store
    .set  C_0, TEMPORARY
    .set  C_1, TEMPORARY + 1
    .set  C_4, TEMPORARY + 2
    .set  C_2, TEMPORARY + 3
    .set  C_3, FIRST_LANE           ; free once column 0 is stored

    ;: begin diffusion
    find_parity 0, C_0
    find_parity 1, C_1
    find_parity 4, C_4
    mov   C_2, C_1                  ; a copy, as column 2 needs C[1] too
    finish_column 0, C_4, C_2
    find_parity 2, C_2
    find_parity 3, C_3
    finish_column 3, C_2, C_4
    finish_column 1, C_0, C_2
    finish_column 4, C_3, C_0
    finish_column 2, C_1, C_3
    rol   QUEUE                     ;: let carried_bits: u8 = r(QUEUE)
    ;: end diffusion
.endm
