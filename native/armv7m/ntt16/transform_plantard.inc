@ Seven-layer transforms with Plantard multiplication, after haz24 section 4.3.2. A butterfly is five
@ instructions. Every product is centred, whatever went in, so neither transform has to reduce anything.

.include "plantard.inc"
.include "passes.inc"
.include "forward.inc"
.include "inverse.inc"

.equ TWIDDLE_BYTES, 4
.equ WIDTH, 2

.macro load_constants
    plantard_constants modulus, helper
.endm

.macro load_twiddle n
    ldr.w w, [twiddles, #4*(\n)]                    @: let b_plantard: i32 = w
.endm

@ The plain factor is the Plantard product of w and 1.
.macro name_twiddle
    @: let twiddle: u32 = (w*Q) >> 32
.endm

.macro multiply x
    @: begin modmul
    plantard_high t, \x, w, modulus, helper
    @: let result: i32 = t.hi within -(Q-1)/2 .. (Q-1)/2
    @: end modmul
.endm

@ Each layer adds less than q/2 to a coefficient's size. The output suits the base product.
.macro plantard_ntt symbol, table
begin_function \symbol
@: in  a: i16[256] = [r0] within -8192 .. 8192 secret
@: out a: i16[256] = [r0] within -8192-7*(Q/2) .. 8192+7*(Q/2)
\symbol:
    begin_transform \table
    @            layer layers
    forward_pass 0,    3
    forward_pass 3,    3
    forward_pass 6,    1
    end_transform
end_function \symbol
.endm

@ The first pass can make a coefficient eight times as large, and the second adds less than q/2. That must
@ fit 16 bits. The third pass stores only products of the twist.
.equ INVERSE_LIMIT, (32767 - Q/2) / 8

.macro plantard_intt symbol, table
begin_function \symbol
@: in  a: i16[256] = [r0] within -INVERSE_LIMIT .. INVERSE_LIMIT secret
@: out a: i16[256] = [r0] within -(Q-1)/2 .. (Q-1)/2
\symbol:
    begin_transform \table
    @            layer layers
    inverse_pass 0,    3
    inverse_pass 3,    1
    inverse_pass 4,    3
    end_transform
end_function \symbol
.endm
