@ What the transforms with 16-bit Montgomery multiplication share, after Abdulrahman et al. (ACC+22).
@ A butterfly takes seven cycles. A layer turns a bound x on the coefficients into (1 + g) x + q/2, with g as
@ in montgomery.inc.

.include "montgomery.inc"
.include "passes.inc"
.include "forward.inc"
.include "inverse.inc"

.equ TWIDDLE_BYTES, 2

.macro load_constants
    montgomery_constants modulus, helper
.endm

.macro load_twiddle n
    ldrsh w, [twiddles, #2*(\n)]                    @: let twiddle_montgomery: i16 = w
.endm

.macro name_twiddle
    @: let twiddle_montgomery: i16 = w
.endm

.macro multiply x
    @: begin modmul
    mul   \x, \x, w                                 @: let product: i32 = \x
    montgomery_high t, \x, t, modulus, helper
    @: end modmul
.endm
