@ The Chinese remainder theorem for two primes, in Garner's form. Given u0 modulo Q0 and u1 modulo Q,
@
@     u = u0 + Q0 * ((u1 - u0)/Q0 mod Q, centred)
@
@ is congruent to both, and within |u0| + Q0*(Q-1)/2. Two numbers with the same residues differ by a multiple
@ of Q0*Q. So u is the very integer that the residues came from, if that is below Q0*(Q+1)/2 - |u0| in size.
@
@ A kind of multiplication supplies two macros:
@     load_constants    fills `modulus`, `helper` and `factor`;
@     divide_by_q0      u1 <- u1/Q0 mod Q, centred; it may clobber u.

.include "../function.inc"

output   .req r0
input    .req r1
u0       .req r2
u1       .req r3
u        .req r4
modulus  .req r5
helper   .req r6
factor   .req r7
modulus0 .req r12
counter  .req lr

.macro load_residues i
    ldrsh u0, [input, #2*(\i)]                      @: let coefficient: i16 = u0
    ldrsh u1, [input, #2*(\i) + 512]                @: let coefficient: i16 = u1
.endm

@ The loop of a CRT, eight coefficients to a turn. Each is stored, by `store` in `bytes` bytes, just after
@ the next one's residues are loaded, where a store is free.
.macro combine store, bytes
    push.w {r4-r7, lr}
    load_constants
    movw  modulus0, #Q0                             @: let q: i32 = modulus0
    mov   counter, #32                              @: let counter: u32 = counter
1:  load_residues 0
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    sub.w u1, u1, u0                                @: let difference: i32 = u1
    divide_by_q0
    mla   u, u1, modulus0, u0                       @: let result: i32 = u
    .if \i < 7
    load_residues \i+1
    .endif
    \store\().w u, [output, #\bytes*\i]
  .endr
    add   input, input, #2*8
    add   output, output, #\bytes*8
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r7, pc}
.endm
