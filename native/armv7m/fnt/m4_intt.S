@ The inverse of the Fermat number transform modulo 257, after AHKS22. Constant time on the Cortex-M4.
@
@ void fnt257_intt(int32_t a[256]);
@
@ In place, from bit-reversed to natural order. The results are centred, so a product whose coefficients
@ are at most 128 in size comes out as the exact integers.
@
@ It is a cyclic transform with Cooley-Tukey butterflies, and then a twist: residue i is multiplied by
@ 27^-i/128. All blocks of a layer use the same factors, so a run takes its groups from every block.
@
@ Layers 0 to 2 only shift, and multiply a size by at most 2 * 17 * 65, which keeps it below 2^31. Layers 3
@ and 4 centre their inputs, and so return at most 128 * 129^2, which is below 2^22. Layers 5 and 6 centre
@ whatever they will multiply, and so add less than that again. The twist takes anything below 2^23.

.syntax unified
.thumb
.include "m4_butterflies.inc"
.include "../m4_layers.inc"

modulus  .req r5    @ in the passes of two layers
neg_qinv .req r6
u        .req r7    @ two factors of the twist
v        .req lr

.macro shifting_layers step
  load_eight
    cyclic_inverse_of_eight 0
  store_eight \step
.endm

.macro middle_two_layers step
    load_four
    centre 0, 1, 2, 3
    butterfly 3, 0, 1, w0
    butterfly 3, 2, 3, w0
    butterfly 4, 0, 2, w1
    butterfly 4, 1, 3, w2
    store_four \step
.endm

@ Multiplies xi by the factor of its residue, and centres it.
.macro twist i, w
    @: begin scale index=(coefficients-a)/4+\i*STRIDE
    @: let twiddle: u32 = (\w*Q) >> 32
    @: begin modmul
    centred_product x\i, x\i, \w, modulus
    @: end modmul
    @: end scale
.endm

@ A run has seven factors, and there are registers for five. The last two take turns in t.
.macro load_run
    ldm   twiddles!, {w0, w1, w2, u, v}             @: let twiddle: i32 = w0
                                                    @: let twiddle: i32 = w1
                                                    @: let twiddle: i32 = w2
                                                    @: let b_plantard: i32 = u
                                                    @: let b_plantard: i32 = v
    vldm  twiddles!, {s0, s1}                       @: let twiddles: u32 = twiddles
.endm

@ A load that directly follows a store or a read of flash waits a cycle, which the first vmov fills.
.macro last_two_layers
    vmov  t, s0                                     @: let b_plantard: i32 = t
    load_four
    centre 1, 2, 3
    butterfly 5, 0, 1, w0
    butterfly 5, 2, 3, w0
    butterfly 6, 0, 2, w1
    butterfly 6, 1, 3, w2

    @: begin twist
    twist 0, u
    twist 1, v
    twist 2, t
    vmov  t, s1                                     @: let b_plantard: i32 = t
    twist 3, t
    @: end twist
    store_four 1
.endm

.section .text.fnt257_intt, "ax", %progbits
.balign 4
.global fnt257_intt
.type fnt257_intt, %function

@: in  a: i32[256] = [r0] within -(1 << 19) .. 1 << 19 secret
@: out a: i32[256] = [r0] within -(Q/2) .. Q/2
fnt257_intt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    ldr   twiddles, =intt_twiddles                  @: let twiddles: u32 = twiddles

    @ A block is eight residues, and a group is the first or the second coefficient of each.
    .set STRIDE, 2
    @: begin pass layer=0 layers=3
    begin_loop 1024
  .rept 4
    shifting_layers step=1
    shifting_layers step=15
  .endr
    end_loop
    @: end pass

    @ A run is both coefficients of a column, in each of four blocks.
    .set STRIDE, 16
    @: begin pass layer=3 layers=2
    load_constants
    begin_loop 4*16
    load_twiddles
  .irp step, 63, 63, 63, -191
    middle_two_layers 1
    middle_two_layers \step
  .endr
    end_loop
    @: end pass

    .set STRIDE, 64
    @: begin pass layer=5 layers=2
    begin_loop 4*64
  .rept 4
    load_run
    last_two_layers
    last_two_layers
  .endr
    end_loop
    @: end pass

    pop   {r4-r11, pc}
.size fnt257_intt, . - fnt257_intt
.ltorg

.section .rodata.fnt257_intt_twiddles, "a", %progbits
.balign 4
intt_twiddles:
.include "tables/m4_intt.inc"
