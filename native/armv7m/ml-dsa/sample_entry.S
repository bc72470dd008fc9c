@ An entry of ML-DSA's matrix (FIPS 204, Algorithm 30), straight from the bit-interleaved Keccak state.
@
@ void ml_dsa_sample_entry(int32_t a[256], const uint8_t rho[32], uint8_t row, uint8_t column);
@
@ Three lanes are eight candidates of three bytes. They are put back in order and tested while they are in
@ registers, so the stream is never stored. Its time depends on rho, which is public.

.syntax unified
.thumb
.include "../dilithium/constants.inc"
.include "../function.inc"

w0        .req r0
w1        .req r1
w2        .req r2
w3        .req r3
w4        .req r4
w5        .req r5
next      .req r6
last      .req r7       @ where the last eight coefficients start
modulus   .req r8
lanes     .req r9
t         .req r10
candidate .req r11
block_end .req r12

.equ RATE, 168
.equ FRAME, 204         @ the state, and a word that keeps the stack aligned

@ The steps of native/schemes/lanes.h, which says why five of them interleave a lane.
.macro exchange low, high, distance, mask
    eor   t, \high, \low, lsr #\distance
    and   t, t, #\mask
    eor.w \high, \high, t
    eor   \low, \low, t, lsl #\distance
.endm

.macro exchange_halves low, high
    lsr   t, \low, #16
    bfi   \low, \high, #16, #16
    bfi   \high, t, #0, #16
.endm

.macro interleave low, high
    exchange_halves \low, \high
    exchange \low, \high, 8, 0x00ff00ff
    exchange \low, \high, 4, 0x0f0f0f0f
    exchange \low, \high, 2, 0x33333333
    exchange \low, \high, 1, 0x55555555
.endm

.macro deinterleave low, high
    exchange \low, \high, 1, 0x55555555
    exchange \low, \high, 2, 0x33333333
    exchange \low, \high, 4, 0x0f0f0f0f
    exchange \low, \high, 8, 0x00ff00ff
    exchange_halves \low, \high
.endm

@ The state at sp <- rho, the column and the row, with SHAKE128's padding.
.macro absorb_seed
  .irp lane, 0, 1, 2, 3
    ldr   w4, [r1, #8*\lane]
    ldr   w5, [r1, #8*\lane + 4]
    interleave w4, w5
    strd  w4, w5, [sp, #8*\lane]
  .endr
    orr   w4, r3, r2, lsl #8
    orr   w4, w4, #0x1f << 16
    mov   w5, #0
    interleave w4, w5
    strd  w4, w5, [sp, #32]

    mov   w4, #0
    .set OFFSET, 40
  .rept 40
    str   w4, [sp, #OFFSET]
    .set OFFSET, OFFSET + 4
  .endr
    mov   w4, #1 << 31              @ the block's last bit is an odd one
    str.w w4, [sp, #RATE - 4]
.endm

@ w0 to w5 <- the next 24 bytes of the stream.
.macro load_three_lanes
    @: begin hash
    ldm   lanes!, {w0-w5}
    deinterleave w0, w1
    deinterleave w2, w3
    deinterleave w4, w5
    @: end hash
.endm

@ With `until`, it goes there as soon as the entry is full.
.macro keep_if_below_q until
    @: let coefficient: u32 = candidate
    cmp   candidate, modulus
    it    lo
    strlo candidate, [next], #4
  .ifnb \until
    sub   t, next, last
    cmp.w t, #32
    beq.w \until
  .endif
.endm

@ The four candidates in three words. Each loses its top bit.
.macro keep_four x, y, z, until
    ubfx  candidate, \x, #0, #23
    keep_if_below_q \until
    lsr   candidate, \x, #24
    bfi   candidate, \y, #8, #15
    keep_if_below_q \until
    lsr   candidate, \y, #16
    bfi   candidate, \z, #16, #7
    keep_if_below_q \until
    ubfx  candidate, \z, #8, #23
    keep_if_below_q \until
.endm

begin_function ml_dsa_sample_entry
@: in  rho: u8[32] = [r1]
@: in  row: u8 = r2
@: in  column: u8 = r3
@: out a: i32[256] = [r0] within 0 .. Q-1
ml_dsa_sample_entry:
    push  {r4-r11, lr}
    @: begin sample
    sub   sp, sp, #FRAME
    mov   next, r0
    add   last, r0, #4*(256 - 8)
    ldr.w modulus, =Q                               @: let q: i32 = modulus
    @: begin hash
    absorb_seed
    @: end hash

.Lblock:
    @: begin hash
    mov.w r0, sp
    bl    keccak_permute
    @: end hash
    mov.w lanes, sp
    add   t, next, #4*(RATE/3 - 8)
    cmp.w t, last
    bhs.w .Lmay_fill
    @ This block cannot fill the entry, so it needs neither a loop nor a test for the end.
    .rept RATE / 24
    load_three_lanes
    keep_four w0, w1, w2
    keep_four w3, w4, w5
    .endr
    b.w   .Lblock

.Lmay_fill:
    add   block_end, sp, #RATE
.Lthree_lanes:
    load_three_lanes
    cmp.w next, last
    bhs.w .Lnear_the_end
    keep_four w0, w1, w2
    keep_four w3, w4, w5
.Lgo_on:
    cmp.w lanes, block_end
    bne.w .Lthree_lanes
    b.w   .Lblock

.Lnear_the_end:
    keep_four w0, w1, w2, until=.Lfull
    keep_four w3, w4, w5, until=.Lfull
    b.w   .Lgo_on
.Lfull:
    add   sp, sp, #FRAME
    @: end sample
    pop   {r4-r11, pc}
end_function ml_dsa_sample_entry
