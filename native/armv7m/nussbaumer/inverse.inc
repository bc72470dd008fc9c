@ Hom-I's last step and its functions, around a macro that a variant supplies:
@     inverse_steps bits    calls the steps in turn, the last of them for coefficients of so many bits.

@ Coefficient j of row `index` of the result, which lies `below` rows under the one at `target`.
.macro unfold j, top, operation, bottom, index=row, below=0
    @: begin unfold row=\index coefficient=\j surplus_bits=SURPLUS_BITS
    @: let top: u32 = \top
    @: let bottom: u32 = \bottom
    \operation\().w \top, \top, \bottom             @: let scaled_result: u32 = \top
    asr.w \top, \top, #SURPLUS_BITS                 @: let result: i32 = \top within -PRODUCT_LIMIT .. PRODUCT_LIMIT-1
  .if BITS == 16
    strh.w \top, [target, #2*(16*(\j) + \below)]
  .else
    str.w \top, [target, #4*(16*(\j) + \below)]
  .endif
    @: end unfold
.endm

@ The rows go back and forth between two buffers on the stack, above which lies the caller's r0.
.macro inverse_map name, bits, limit
begin_function \name
@: in  products: i32[VECTOR_WORDS] = [r1] secret
@: out c: i\bits[256] = [r0] within -\limit .. \limit-1
\name:
    @: begin hom_i
    push  {r0, r4-r11, lr}
    sub   sp, sp, #2*ROWS_BYTES

    inverse_steps \bits
    add   sp, sp, #2*ROWS_BYTES
    @: end hom_i
    pop   {r0, r4-r11, pc}
end_function \name
.endm

.macro inverse_maps
inverse_map nussbaumer_hom_i,       32, PRODUCT_LIMIT
inverse_map nussbaumer_hom_i_16bit, 16, 0x8000
.endm
