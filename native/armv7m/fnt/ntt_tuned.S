@ The Fermat number transform modulo 257, with as few reductions as the ranges allow. Constant time.
@
@ void fnt257_ntt(int32_t a[256]);
@
@ It has the three passes of ntt.S, and the same result modulo 257.
@
@ In the last four layers a product is either left as it is, or centred by Plantard's method for two cycles more.
@ Both results of a butterfly take their size from its top and its product. So only the products that end up in the
@ output must be centred, and those that make the bottom of a plain product. scripts/tables/armv7m-tuned-fnt.ts
@ follows every coefficient's size, chooses, and writes the passes.

.syntax unified
.thumb
.include "butterflies.inc"
.include "../held_stores.inc"
.include "../groups_of_four.inc"

w0_plantard .req r5     @ -w/q mod 2^32, for each factor w
w1_plantard .req r6
w2_plantard .req r7
rounding    .req lr     @ once the first pass is done with its counter

@ A multiple of 257. Three layers of shifts leave at most 4096 * 142545 in size, which is less.
.equ LIFT, 0x40404040

@ Adding a word to itself with its halves exchanged puts their sum in the high half, with the carry brought round.
@ As 2^16 = 1 (mod q), that folds a word in one cycle, if it is not negative. The next pass loads only that half.
.macro fold_upwards result, i, moved=0
    @: begin reduce index=(coefficients-a)/4+\i*STRIDE-\moved
    add   \result, x\i, x\i, ror #16                @: let result: u32 = \result >> 16
    @: end reduce
.endm

.macro group_of_eight
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\i, [coefficients, #4*STRIDE*\i]         @: let coefficient: i32 = x\i
  .endr
    release t, coefficients
    @ x0 is a term of all eight results, so this makes them all positive.
    add   x0, x0, #LIFT                             @: let coefficient: i32 = x0
    three_layers_of_shifts
  .irp i, 6, 5, 4, 3, 2, 1
    fold_upwards x\i, \i
    str.w x\i, [coefficients, #4*STRIDE*\i]
  .endr
    fold_upwards x0, 0
    store_and_advance x0, 1
    fold_upwards t, 7, moved=1
    hold  t, 4*(7*STRIDE-1)
.endm

.macro first_pass
    .set STRIDE, 32
    @: begin pass layer=0 layers=3
    mov   counter, #STRIDE / 4                      @: let counter: u32 = counter
1:
  .rept 4
    group_of_eight
  .endr
    release t, coefficients
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    advance -STRIDE
    @: end pass
.endm

@ Every product of the last layer is centred, so its factors are not needed as they are.
.macro load_both_forms
  .if LAYER == 3
    ldm   twiddles!, {w0, w1, w2, w0_plantard, w1_plantard, w2_plantard}
    @: let twiddle: i32 = w1
    @: let twiddle: i32 = w2
  .else
    ldm   twiddles!, {w0, w0_plantard, w1_plantard, w2_plantard}
  .endif
    @: let twiddle: i32 = w0
  .irp w, w0_plantard, w1_plantard, w2_plantard
    @: let b_plantard: i32 = \w
  .endr
    @: let twiddles: u32 = twiddles
.endm

@ No register is left to count in. But all blocks have different factors, so a loop ends with the `last` of them.
.macro end_loop step, last
    end_turn \step
    cmp.w w0, #\last
    bne.w 1b
.endm

@ Two Cooley-Tukey butterflies: (xi, xj) <- (xi + w*xj, xi - w*xj), in 3 cycles or in 5.
.macro plain layer, i, j, w, last=0
    begin_butterfly \layer, \i, \j
    @: let twiddle: i32 = \w
    @: begin multiply
    mul   t, x\j, \w                                @: let product: i32 = t
    @: end multiply
    end_butterfly \i, \j, 0, \last
.endm

@ This is plantard_reduce, with its multiplication joined to that by w, and its shift left to the additions.
.macro centred layer, i, j, w, last=0
    begin_butterfly \layer, \i, \j
    name_twiddle \w\()_plantard
    @: begin modmul
    mul   t, x\j, \w\()_plantard                    @: let fraction: i32 = t
    add   t, rounding, t, asr #16                   @: let fraction_rounded: i32 = t
    add   t, t, t, lsl #8                           @: let scaled_result: i32 = t
    @: let result: i32 = (t - (t & 0xffff)) / 0x10000 within -(Q/2) .. Q/2
    @: end modmul
    end_butterfly \i, \j, 16, \last
.endm

.macro fold_to_byte i
    @: begin reduce index=(coefficients-a)/4+GROUP+\i*STRIDE
    fold_byte x\i, t
    @: end reduce
.endm

@ Two layers, with the kind of each of the four butterflies. `before` lists the coefficients to fold first.
.macro group first, even, odd, upper, lower, before
  .if LAYER == 3
    load_group \first, ldrh, 2
  .else
    load_group \first
  .endif
    for_each fold_to_byte, \before
    \even  LAYER, 0, 2, w0
    \odd   LAYER, 1, 3, w0
    \upper LAYER+1, 0, 1, w1
    store_each 0, 1
    \lower LAYER+1, 2, 3, w2, last=1
.endm

.section .text.fnt257_ntt, "ax", %progbits
.balign 4
.global fnt257_ntt
.type fnt257_ntt, %function

@: in  a: i32[256] = [r0] within -4096 .. 4096 secret
@: out a: i32[256] = [r0] within -TRANSFORMED_BOUND .. TRANSFORMED_BOUND
fnt257_ntt:
    push  {r4-r11, lr}                              @: let coefficients: u32 = coefficients
    first_pass
    movw  twiddles, #:lower16:ntt_twiddles
    movt  twiddles, #:upper16:ntt_twiddles          @: let twiddles: u32 = twiddles
    mov   rounding, #PLANTARD_ROUNDING              @: let rounding: i32 = rounding
.include "tables/ntt_tuned_passes.inc"
    pop   {r4-r11, pc}
.size fnt257_ntt, . - fnt257_ntt

.section .rodata.fnt257_ntt_twiddles, "a", %progbits
.balign 4
ntt_twiddles:
.include "tables/ntt_tuned.inc"
