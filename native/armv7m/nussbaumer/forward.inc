@ Hom-M and Hom-V, around two macros that a variant supplies:
@     forward_group fetch    takes a group of eight words through two layers, loading each with `fetch`;
@     expand_row             makes a row's seven Toeplitz matrices.

@ Folding and padding move nothing. Rows 16 to 31 are zero, so layer 0 only copies rows 0 to 15 onto them, and
@ layer 1 can load both halves straight from the polynomial.
.macro load_folded x, index, j
    .set PLACE, 16*((\j) & 15) + ((\index) & 15)
  .if BITS == 16
    ldrsh.w \x, [source, #2*PLACE]                  @: let coefficient: u32 = \x
  .else
    ldr.w \x, [source, #4*PLACE]                    @: let coefficient: u32 = \x
  .endif
  .if (\index) < 16
    @: begin polynomial_butterfly layer=0 index=row+\index span=16 rotation=0 coefficient=(\j)&15
    @: let top: u32 = \x
    @: let bottom: u32 = 0
    @: let top_out: u32 = \x
    @: let bottom_out: u32 = \x
    @: end polynomial_butterfly
  .endif
.endm

.macro folding_group
    forward_group load_folded
.endm

.macro first_layers name, bits
begin_local_function \name
\name:
    .set BITS, \bits
    @: begin pass layer=0 layers=3
    @: let source: i\bits[256] = [source]
    @: let target: i32[512] = [target]
    two_layers folding_group, 1, \bits/8
    @: end pass
    bx    lr
end_function \name
.endm

first_layers fold_32bit, 32
first_layers fold_16bit, 16

begin_local_function last_layers
last_layers:
    @: begin pass layer=3 layers=2
    @: let source: i32[512] = [source]
    @: let target: i32[512] = [target]
    two_layers forward_group, 3
    @: end pass
    bx    lr
end_function last_layers

begin_local_function expand_rows
expand_rows:
    push.w {r3, lr}
    @: begin toeplitz_expansion surplus_bits=TOOM_BITS
    @: let source: i32[512] = [source]
    @: let target: i32[MATRIX_WORDS] = [target]
    load_factors
    mov.w row, #0                                   @: let counter: u32 = row
1:
    expand_row
    next_row 1b, ROWS, ROW_BYTES, MATRIX_BYTES/ROWS
    @: end toeplitz_expansion
    pop   {r3, pc}
end_function expand_rows

begin_local_function evaluate_rows
evaluate_rows:
    @: begin toom_evaluation
    @: let source: i32[512] = [source]
    @: let target: i32[VECTOR_WORDS] = [target]
    mov.w row, #0                                   @: let counter: u32 = row
1:
    .irp column, 0, 1, 2, 3
    evaluate \column
    .endr
    next_row 1b, ROWS, ROW_BYTES, VECTOR_BYTES/ROWS
    @: end toom_evaluation
    bx    lr
end_function evaluate_rows

@ The rows pass through two buffers on the stack, above which lies the caller's r0.
.macro forward_map name, region, bits, toom_step, image, words
begin_function \name
@: in  a: i\bits[256] = [r1] secret
@: out \image: i32[\words] = [r0]
\name:
    @: begin \region
    push  {r0, r4-r11, lr}
    sub   sp, sp, #2*ROWS_BYTES

    mov   target, sp
    bl    fold_\bits\()bit

    mov   source, sp
    add   target, sp, #ROWS_BYTES
    bl    last_layers

    add   source, sp, #ROWS_BYTES
    ldr   target, [source, #ROWS_BYTES]
    bl    \toom_step

    add   sp, sp, #2*ROWS_BYTES
    @: end \region
    pop   {r0, r4-r11, pc}
end_function \name
.endm

forward_map nussbaumer_hom_m,       hom_m, 32, expand_rows,   matrices, MATRIX_WORDS
forward_map nussbaumer_hom_m_16bit, hom_m, 16, expand_rows,   matrices, MATRIX_WORDS
forward_map nussbaumer_hom_v,       hom_v, 32, evaluate_rows, vectors,  VECTOR_WORDS
forward_map nussbaumer_hom_v_16bit, hom_v, 16, evaluate_rows, vectors,  VECTOR_WORDS
