@ Dilithium's inverse NTT with Montgomery multiplication, after GKS21. Constant time.
@
@ void dilithium_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order, and congruent to 2^32 times FIPS 204's Algorithm 42.
@ That factor cancels the 2^-32 that a Montgomery pointwise product leaves.
@
@ Gentleman-Sande butterflies undo the forward layers, last first. Each layer also doubles every value, so
@ the last one multiplies by 2^32/256 as well: its twiddle factor includes that, and its sums are scaled.
@
@ Nothing is reduced. A product is below 0.75 q and a sum or difference at most doubles, so after layer l
@ all values are within 2^(l+1) (q-1). The largest, 256 (q-1), is just below 2^31. Every output is a product.
@
@ In the last layer alone, an operand may pass MONTGOMERY_LIMIT. That limit allows for any constant, and the
@ two used there have low halves below 3 * 2^14. Their cross terms add up to less than
@ 2^15 * 3 * 2^14 + 2^16 * 64, which fits a signed word.

.syntax unified
.thumb
.include "butterfly_montgomery_ct.inc"

@ x0 <- top + bottom, and x1 <- top - bottom.
.macro load_sum_and_difference
    ldr   x0, [coefficients]                        @: let top: i32 = x0
    ldr   x2, [coefficients, #4*STRIDE]             @: let bottom: i32 = x2
    sub   x1, x0, x2                                @: let difference: i32 = x1
    add.w x0, x0, x2                                @: let top_out: i32 = x0
.endm

@ x1 <- x * b / 2^32 (mod q). This operand was computed, not loaded, so it has to be split.
.macro multiply_word x, b_low, b_high
    @: begin split
    ubfx  x2, \x, #0, #16                           @: let a_low: u32 = x2
    asr   x1, \x, #16                               @: let a_high: i32 = x1
    @: end split
    multiply_halves \b_low, \b_high
.endm

@ Gentleman-Sande: (top, bottom) <- (top + bottom, w*(top - bottom)), from memory to memory.
.macro butterfly step
    @: begin butterfly layer=LAYER index=(coefficients-a)/4 span=STRIDE inverse=1
    @: let twiddle_montgomery: i32 = w_high*65536+w_low
    load_sum_and_difference
    @ Keeping the stores apart hides a slow RAM's wait. The second allows for the pointer having moved.
    store_and_advance x0, \step
    multiply_word x1, w_low, w_high                 @: let bottom_out: i32 = x1
    str   x1, [coefficients, #4*(STRIDE - (\step))]
    @: end butterfly
.endm

@ The same, and then the sum is scaled. No register is left for the constant, so it borrows k's.
.macro last_butterfly step
    @: begin butterfly layer=LAYER index=(coefficients-a)/4 span=STRIDE inverse=1
    @: let twiddle_montgomery: i32 = w_high*65536+w_low
    load_sum_and_difference
    multiply_word x1, w_low, w_high                 @: let bottom_out: i32 = x1
    str   x1, [coefficients, #4*STRIDE]
    @: end butterfly

    @: begin scale index=(coefficients-a)/4
    movw  k_low, #SCALE_MONTGOMERY & 0xffff         @: let b_montgomery_low: u32 = k_low
    movw  k_high, #SCALE_MONTGOMERY >> 16           @: let b_montgomery_high: i32 = k_high
    multiply_word x0, k_low, k_high
    store_and_advance x1, \step
    @: end scale
.endm

.section .text.dilithium_intt, "ax", %progbits
.balign 4
.global dilithium_intt
.type dilithium_intt, %function

@: in  a: i32[256] = [r0] within -(Q-1) .. Q-1 secret
@: out a: i32[256] = [r0] within -3*Q/4 .. 3*Q/4
dilithium_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles
    load_constants

    @          group           layer layers stride
    block_pass butterfly,      0,    1,     1
    block_pass butterfly,      1,    1,     2
    block_pass butterfly,      2,    1,     4
    block_pass butterfly,      3,    1,     8
    block_pass butterfly,      4,    1,     16
    block_pass butterfly,      5,    1,     32
    block_pass butterfly,      6,    1,     64
    block_pass last_butterfly, 7,    1,     128

    pop   {r4-r11, pc}
.size dilithium_intt, . - dilithium_intt
.ltorg

@ In flash, as GKS21 measured it.
.section .rodata.dilithium_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/intt_montgomery_ct.inc"
