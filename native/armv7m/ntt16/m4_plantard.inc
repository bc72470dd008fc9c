@ Plantard multiplication with the Cortex-M4's DSP instructions, after Huang et al. (HZZ+22). A word holds two
@ coefficients, and the instructions pick either half: b for the bottom and t for the top.
@
@ plantard.inc derives the method. Here |a*B| is below 2^15 * q, so every product is centred.

@ The top half of r <- w * (one half of x) (mod q). `half` is b or t, and r may be x.
@ smulw drops the low 16 bits of its product, which leaves the top of the fraction in the bottom half of r.
.macro plantard_half half, r, x, w
    @: begin modmul
    smulw\half \r, \w, \x                           @: let fraction_high: i16 = \r\().lo
    smlabb \r, \r, modulus, rounding                @: let result: i16 = \r\().hi within -(Q-1)/2 .. (Q-1)/2
    @: end modmul
.endm

@ r <- the top halves of `low` and `high`.
.macro pack_tops r, low, high
    pkhtb \r, \high, \low, asr #16
.endm

@ The rounding is added after the multiplication by q, and so carries that factor.
.macro load_constants
    movw  modulus, #Q                               @: let q: i32 = modulus
    movw  rounding, #Q << ALPHA                     @: let rounding: i32 = rounding
.endm
