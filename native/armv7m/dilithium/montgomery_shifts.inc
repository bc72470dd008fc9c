@ Montgomery's reduction in four cycles and constant time. With k = p/q (mod 2^32), the products p and k*q have the
@ same low word, so (p - k*q)/2^32 is the difference of their high words. As q = 2^23 - 2^13 + 1,
@
@     k*q/2^32 = (k + (k/2^13 - k)/2^10)/2^9.
@
@ Rounding each of these divisions down gives the same as rounding down once, and each sum is smaller than k.
@ So three shifted operands find that high word exactly, with no multiplication.

@ result <- (high:low)/2^32 (mod q). Clobbers low and t. The caller works out `bound`, as in montgomery.inc.
.macro reduce_by_shifts result, low, high, qinv, t, bound
    mul   \low, \low, \qinv                         @: let quotient: u32 = \low
    rsb   \t, \low, \low, asr #13                   @: let partial: i32 = \t
    add   \t, \low, \t, asr #10                     @: let partial: i32 = \t
    sub   \result, \high, \t, asr #9                @: let result: i32 = \result within -\bound .. \bound
.endm
