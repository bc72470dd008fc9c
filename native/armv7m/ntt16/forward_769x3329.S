@ One polynomial's Plantard NTTs modulo 769 and 3329, after haz24 section 4.2. Constant time.
@
@ void ntt769x3329_forward(int16_t residues[2][256], const int32_t a[256]);

.syntax unified
.thumb
.include "../function.inc"

output .req r4
source .req r5

.macro transform_copy function, offset
    @: begin convert
    add   r0, output, #\offset
    mov   r1, source
    bl    ntt16_narrow
    @: end convert

    @: begin forward
    add   r0, output, #\offset
    bl    \function
    @: end forward
.endm

begin_function ntt769x3329_forward
@: in  a: i32[256] = [r1] within -8192 .. 8192 secret
@: out residues: i16[512] = [r0] within -8192-7*(3329/2) .. 8192+7*(3329/2)
ntt769x3329_forward:
    push  {r3-r5, lr}                               @ with r3, the stack stays aligned to 8 bytes
    mov   output, r0                                @: let coefficients: u32 = output
    mov   source, r1                                @: let coefficients: u32 = source
    transform_copy ntt769_ntt, 0
    transform_copy kyber_ntt, 512
    pop   {r3-r5, pc}
end_function ntt769x3329_forward
