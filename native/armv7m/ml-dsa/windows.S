@ The challenge times a secret of ML-DSA, as a sum of tau windows on a table. native/schemes/ml-dsa/products/sparse.h
@ makes the table and says why. The time and the addresses depend only on `starts`, which is public.
@
@ void ml_dsa_44_sum_windows(int32_t product[256], const uint32_t table[576], const uint16_t starts[39]);
@
@ and likewise for level 65. A word of the table has four coefficients, 64 apart, each raised by eta. So one addition
@ serves all four, as long as no byte's sum passes 255.

.syntax unified
.thumb
.include "../function.inc"

sum0   .req r0
sum1   .req r1
sum2   .req r2
sum3   .req r3
sum4   .req r4
sum5   .req r5
sum6   .req r6
sum7   .req r7
x0     .req r8
x1     .req r9
x2     .req r10
x3     .req r11
window .req r12
block  .req lr      @ the offset in bytes of the eight words that are being summed

@ The frame has the address of each window, and then that of the product.
.macro find_windows
    .set TERM, 0
  .rept TAU
    ldrh.w r3, [r2, #2*TERM]
    add.w r3, r3, r1
    str.w r3, [sp, #4*TERM]
    .set TERM, TERM + 1
  .endr
    str.w r0, [sp, #4*TAU]
.endm

.macro add_four a, b, c, d
    add.w \a, \a, x0
    add.w \b, \b, x1
    add.w \c, \c, x2
    add.w \d, \d, x3
.endm

@ Sums `count` windows from number `first` on. Each address is made four additions before it is used.
.macro sum_batch first, count
    ldr.w x0, [sp, #4*(\first)]
    ldr.w window, [sp, #4*(\first + 1)]
    add.w x0, x0, block
    add.w window, window, block
    ldm   x0, {sum0-sum7}
    .set TERM, \first + 2
  .rept \count - 1
    ldm   window!, {x0-x3}
    add_four sum0, sum1, sum2, sum3
    ldm   window, {x0-x3}
    .if TERM < \first + \count
    ldr.w window, [sp, #4*TERM]
    add.w window, window, block
    .endif
    add_four sum4, sum5, sum6, sum7
    .set TERM, TERM + 1
  .endr
.endm

@ The first batch takes off all that the coefficients were raised by, and a second adds to it.
.macro put_byte word, byte, is_first
    ubfx  x0, sum\word, #8*\byte, #8
  .if \is_first
    sub   x0, x0, #TAU*ETA
  .else
    ldr.w x1, [window, #4*(\word + 64*\byte)]
    add.w x0, x0, x1
  .endif
    str.w x0, [window, #4*(\word + 64*\byte)]
.endm

.macro put_batch is_first
    ldr.w window, [sp, #4*TAU]
    add.w window, window, block
  .irp word, 0, 1, 2, 3, 4, 5, 6, 7
    .irp byte, 0, 1, 2, 3
    put_byte \word, \byte, \is_first
    .endr
  .endr
.endm

.macro sum_windows symbol, tau, eta
    .set TAU, \tau
    .set ETA, \eta
    .set FITTING, 255 / (2*ETA)     @ how many terms a byte can sum
begin_function \symbol
@: in  table: u8[4*576] = [r1] within 0 .. 2*ETA secret
@: in  starts: u16[TAU] = [r2] within 0 .. 4*512
@: out product: i32[256] = [r0] within -TAU*ETA .. TAU*ETA
\symbol:
    push  {r4-r11, lr}
    sub.w sp, sp, #4*(TAU + 1)
    find_windows
    mov   block, #0
1:
  .if TAU <= FITTING
    sum_batch 0, TAU
    put_batch is_first=1
  .else
    sum_batch 0, FITTING
    put_batch is_first=1
    sum_batch FITTING, TAU-FITTING
    put_batch is_first=0
  .endif
    add   block, block, #32
    cmp   block, #4*64
    bne.w 1b
    add.w sp, sp, #4*(TAU + 1)
    pop   {r4-r11, pc}
end_function \symbol
.endm

@           symbol                 tau eta
sum_windows ml_dsa_44_sum_windows, 39, 2
sum_windows ml_dsa_65_sum_windows, 49, 4
