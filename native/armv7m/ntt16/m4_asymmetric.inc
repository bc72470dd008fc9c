@ Asymmetric base multiplication with Plantard reduction, on the Cortex-M4 (haz24, section 4.3.4).
@ The functions are those of asymmetric.inc, and leave the same factor -2^-32.

.include "basemul.inc"
.include "m4_plantard.inc"
.include "m4_residues.inc"

@ The top half of r <- -r/2^32 (mod q).
.macro reduce_word r
    @: begin modmul
    mul    \r, \r, factor                           @: let fraction: i32 = \r
    smlatb \r, \r, modulus, rounding                @: let result: i16 = \r\().hi within -(Q-1)/2 .. (Q-1)/2
    @: end modmul
.endm

.macro store_reduced odd
    reduce_word even
    reduce_word \odd
    pack_tops even, even, \odd
    str   even, [output], #4
.endm

@ Times -2^32, the old coefficients come through the reduction unchanged. The top half of `modulus` holds
@ that constant.
.macro store_sum odd
    ldr.w  x, [output]                              @: let pair: u32 = x
    smlabt even, x, modulus, even                   @: let product: i32 = even
    smlatt \odd, x, modulus, \odd                   @: let product: i32 = \odd
    store_reduced \odd
.endm

@ c <- -a*b/2^32, or c plus that. Either way it is centred, so any number of products can be summed.
@ c may be a or b.
.macro asymmetric symbol, accumulates=0
begin_function \symbol
    asymmetric_contract \accumulates
\symbol:
    push  {r4-r11, lr}
    load_constants
    ldr   factor, =Q_INVERSE                        @: let q_inverse: i32 = factor
  .if \accumulates
    movt  modulus, #NEG_R_MOD_Q
    multiply_residues store_sum
  .else
    multiply_residues store_reduced
  .endif
    pop   {r4-r11, pc}
end_function \symbol
.endm
