@ Arithmetic modulo the Fermat prime q = 257 = 2^8 + 1, in 32-bit words.
@
@ As 2^8 = -1 and 2^16 = 1 (mod q), a word can be folded onto itself with no multiplication. And a word has
@ so much room that a folded value can be multiplied by a twiddle factor with a plain `mul`.

.include "constants.inc"

@ A folded value lies between these, if it was at most 2^30 in size before.
.equ FOLDED_LOW, -(1 << 14)
.equ FOLDED_HIGH, (1 << 16) + (1 << 14)

@ The largest size of a transformed coefficient.
.equ TRANSFORMED_BOUND, 1 << 11

@ x <- its low half plus its high half, which is congruent because 2^16 = 1. Clobbers t.
.macro fold x, t
    ubfx  \t, \x, #0, #16                           @: let a_low: u32 = \t
    add   \x, \t, \x, asr #16                       @: let result: i32 = \x within FOLDED_LOW .. FOLDED_HIGH
.endm

@ x <- its low byte minus the rest, which is congruent because 2^8 = -1. Clobbers t.
@ The result is within |x|/256 + 256.
.macro fold_byte x, t
    and   \t, \x, #0xff                             @: let a_low: u32 = \t
    sub   \x, \t, \x, asr #8                        @: let result: i32 = \x
.endm

@ x <- x*w (mod q), folded. Clobbers t. Twiddle factors are centred, so |w| <= 2^7 and |x| may be 2^23.
.macro multiply_and_fold x, w, t
    @: begin modmul
    mul   \x, \x, \w                                @: let product: i32 = \x within -(1 << 30) .. 1 << 30
    fold  \x, \t
    @: end modmul
.endm

@ Plantard's reduction gives the centred residue itself. Let t = -x/q (mod 2^32), signed. Then
@
@     t*q = r * 2^32 - x
@
@ for an integer r, which is congruent to x because 2^32 = 1, and at most 128 in size because |t| <= 2^31.
@ So r is t*q/2^32 rounded, and the high half h of t is enough to find it:
@
@     (h + 128) * q = r * 2^16 + 128 q - x/2^16 - e*q,  where 0 <= e < 1.
@
@ What follows r * 2^16 lies between 0 and 2^16, as long as |x| <= 127 q * 2^16.
.equ PLANTARD_LIMIT, 127 * Q * 65536
.equ PLANTARD_ROUNDING, 128

@ x <- x (mod q), from -128 to 128. `rounding` holds PLANTARD_ROUNDING.
.macro plantard_reduce x, neg_qinv, rounding
    mul   \x, \x, \neg_qinv                         @: let quotient: u32 = \x
    add   \x, \rounding, \x, asr #16                @: let quotient_high: i32 = \x
    add   \x, \x, \x, lsl #8                        @: let multiple: i32 = \x
    asr   \x, \x, #16                               @: let result: i32 = \x within -(Q/2) .. Q/2
.endm
