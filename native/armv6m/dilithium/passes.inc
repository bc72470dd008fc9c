@ The loops that both transforms share, so that Barrett and Montgomery pay the same for them.
@
@ Only eight registers can multiply, load or store. A twiddle factor takes three and a multiplication three
@ more, so a pass does one layer. What steers the loops waits in the high registers.
@
@ A transform supplies three macros:
@     prepare_pass    sets up what its multiplication needs. `spare` is its own unless the pass is FAR;
@     name_twiddle    tells the pictures what w, w_low and w_high hold;
@     multiply        multiplies x by the twiddle factor, and may clobber t0 and t1.

coefficients .req r0
w            .req r1    @ the three words of a twiddle factor
w_low        .req r2
w_high       .req r3
x            .req r4
t0           .req r5
t1           .req r6
spare        .req r7
bottoms      .req r7    @ in a FAR pass, the pointer to the bottom
span         .req r8    @ the bytes from a top to its bottom
run_end      .req r9
array_start  .req r10
array_end    .req r11
twiddles     .req r12

.equ UNROLL, 4  @ the most butterflies in one turn of a loop

@ Cooley-Tukey: (top, bottom) <- (top + w*bottom, top - w*bottom), from memory to memory.
@ stm moves a pointer on for nothing.
.macro butterfly
    @: begin butterfly layer=LAYER index=(coefficients-a)/4 span=STRIDE
    name_twiddle
  .if FAR
    ldr   x, [bottoms]                  @: let bottom: i32 = x
  .else
    ldr   x, [coefficients, #4*STRIDE]  @: let bottom: i32 = x
  .endif
    multiply
    ldr   t0, [coefficients]            @: let top: i32 = t0
    subs  t1, t0, x                     @: let bottom_out: i32 = t1
    adds  t0, t0, x                     @: let top_out: i32 = t0
  .if FAR
    stm   bottoms!, {t1}                @: let bottom_pointer: u32 = bottoms
  .else
    str   t1, [coefficients, #4*STRIDE]
  .endif
    stm   coefficients!, {t0}           @: let coefficients: u32 = coefficients
    @: end butterfly
.endm

@ The butterflies of one block, which share a twiddle factor.
.macro run
  .if STRIDE <= UNROLL
    .rept STRIDE
    butterfly
    .endr
  .else
    mov   run_end, coefficients
    add   run_end, span                 @: let limit: u32 = run_end
    .if FAR
    mov   bottoms, run_end              @: let bottom_pointer: u32 = bottoms
    .endif
2:
    .rept UNROLL
    butterfly
    .endr
    cmp   coefficients, run_end
    bne   2b
  .endif
.endm

.macro pass layer
    .set LAYER, \layer
    .set STRIDE, 128 >> \layer
    .set FAR, 4*STRIDE > 124    @ further than the offset of a load can reach
    @: begin pass layer=\layer layers=1
    prepare_pass
    movs  t0, #STRIDE
    lsls  t0, t0, #2
    mov   span, t0
    mov   coefficients, array_start     @: let coefficients: u32 = coefficients
1:  mov   t0, twiddles
    ldm   t0!, {w, w_low, w_high}
    mov   twiddles, t0                  @: let twiddles: u32 = twiddles
    run
    add   coefficients, span            @: let coefficients: u32 = coefficients
    cmp   coefficients, array_end
    bne   1b
    @: end pass
.endm

@ push and pop reach only the low registers, so the high ones pass through those.
.macro begin_transform
    push  {r4-r7, lr}
    mov   r4, r8
    mov   r5, r9
    mov   r6, r10
    mov   r7, r11
    push  {r4-r7}
    mov   array_start, coefficients
    movs  t0, #1
    lsls  t0, t0, #10
    add   t0, coefficients
    mov   array_end, t0                 @: let limit: u32 = array_end
.endm

.macro end_transform
    pop   {r4-r7}
    mov   r8, r4
    mov   r9, r5
    mov   r10, r6
    mov   r11, r7
    pop   {r4-r7, pc}
.endm

@ A literal must lie within 1 KB after its load, so the pool comes before the passes.
.macro eight_passes table
    ldr   t0, =\table
    mov   twiddles, t0                  @: let twiddles: u32 = twiddles
    b     3f
.ltorg
3:
  .irp layer, 0, 1, 2, 3, 4, 5, 6, 7
    pass  \layer
  .endr
.endm
