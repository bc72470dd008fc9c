; void keccak_permute(uint8_t state[200]);
;
; Keccak-f[1600] on a state in the order of FIPS 202, in constant time.
;
; Moving a byte to memory and back costs 4 cycles, nearly as much as all that a round computes on it. So a round
; is one sweep over the state's eight slices. A slice is the same byte of all 25 lanes, and it stays in registers
; from pi through chi and iota to the end of the next round's theta. Only 12 lanes make a second trip, for rho.
;
; No step minds if all lanes are rotated alike. Four of rho's offsets are 4 modulo 8 and only three are 0, so
; rotating by 4 more in one round and 4 less in the next leaves one more lane with no bits to shift.
;
; The sweeps go back and forth between two static buffers, which leaves all registers but Z for data. The
; function is therefore not re-entrant, and the buffers keep what its last rounds wrote.

.include "../words.inc"
.include "lanes.inc"
.include "slice.inc"
.include "between_sweeps.inc"

.equ STATE_BYTES, 200

.section .bss.keccak_buffers, "aw", @nobits
buffers:
    .skip 2*STATE_BYTES

; Runs the macro `steps` on each slice.
.macro sweep steps, with
    ;: begin sweep
    .set  SLICE, 0
    .rept 8
    ;: begin slice index=SLICE
    \steps \with
    ;: end slice
    .set  SLICE, SLICE + 1
    .endr
    ;: end sweep
.endm

; Z walks down the caller's state a row at a time, since ldd and std reach only 63 bytes.
.macro reach_row lane
    .if \lane > 0 && \lane % 5 == 0
    adiw  r30, 40
    .endif
.endm

.macro back_to_first_row
    subi  r30, 4*40
    sbci  r31, 0
.endm

.macro read_lane register, lane, complemented
    reach_row \lane
    ldd   \register, Z+8*(\lane%5)+SLICE
    .if \complemented
    com   \register
    .endif
.endm

.macro write_lane register, lane, complemented
    reach_row \lane
    .if \complemented
    com   \register
    .endif
    std   Z+8*(\lane%5)+SLICE, \register
.endm

; The first round's theta.
.macro first_slice unused
    each_lane read_lane
    back_to_first_row
    theta_and_store
.endm

; The rest of one round, and the next one's theta. Z is at the round's constant.
.macro middle_slice iota_bytes
    mix_rows
    .if \iota_bytes >> SLICE & 1
    lpm   SCRATCH, Z+
    iota
    .endif
    theta_and_store
.endm

; The rest of the last round.
.macro last_slice unused
    mix_rows
    .if ODD_IOTA >> SLICE & 1
    ldi   SCRATCH, (LAST_CONSTANT >> (8*SLICE)) & 0xff
    iota
    .endif
    each_lane write_lane
    back_to_first_row
.endm

.macro aim from, to, turn
    .set  FROM, \from
    .set  TO, \to
    .set  TURN, \turn
.endm

begin_function keccak_permute
;: in  state: u8[200] = [r25:r24] secret
;: out state: u8[200] = [r25:r24]
keccak_permute:
    save  2, 17
    save  28, 29
    save  24, 25
    movw  r30, r24

    .set  TO, 0
    clr   QUEUE
    sweep first_slice
    ldi   r30, lo8(round_constants)
    ldi   r31, hi8(round_constants)

.Ltwo_rounds:
    finish_sweep
    aim   from=0, to=STATE_BYTES, turn=DRIFT
    clr   QUEUE
    sweep middle_slice, EVEN_IOTA

    finish_sweep
    aim   from=STATE_BYTES, to=0, turn=-DRIFT
    cpi   r30, lo8(round_constants+CONSTANT_BYTES)
    brne  .Lodd_round
    jmp   .Llast_round
.Lodd_round:
    clr   QUEUE
    sweep middle_slice, ODD_IOTA
    jmp   .Ltwo_rounds

.Llast_round:
    restore 30, 31                  ; the state's address
    sweep last_slice

    clr   r1
    restore 28, 29
    restore 2, 17
    ret
.size keccak_permute, . - keccak_permute
