@ A 2 x 2 Toeplitz matrix times a vector, with three
@ multiplications in place of four. It is Karatsuba's method,
@ transposed (hks24, section 2.5). Constant time.
@
@     | m1  m2 | | x0 |   | m1*(x0 + x1) + (m2 - m1)*x1 |
@     | m0  m1 | | x1 | = | m1*(x0 + x1) + (m0 - m1)*x0 |
@
@ void blackboard_toeplitz(int32_t r[2], const int32_t m[3],
@                          const int32_t x[2]);

.syntax unified
.thumb

m0 .req r3
m1 .req r4
m2 .req r5
x0 .req r1
x1 .req r2
shared .req r12

.section .text.blackboard_toeplitz, "ax", %progbits
.balign 4
.global blackboard_toeplitz
.type blackboard_toeplitz, %function

@: in  m: i32[3] = [r1] within -9 .. 9 secret
@: in  x: i32[2] = [r2] within -9 .. 9 secret
@: out r: i32[2] = [r0] within -162 .. 162
blackboard_toeplitz:
    push  {r4, r5}
    @: begin toeplitz_product row=0 point=0
    ldr   m2, [r1, #8]             @: let diagonal: i32 = m2
    ldr   m1, [r1, #4]             @: let diagonal: i32 = m1
    ldr   m0, [r1]                 @: let diagonal: i32 = m0
    ldr   x0, [r2]                 @: let coefficient: i32 = x0
    ldr   x1, [r2, #4]             @: let coefficient: i32 = x1

    @ The product that both lines share.
    @: let matrix_factor: i32 = m1
    add   shared, x0, x1           @: let vector_factor: i32 = shared
    mul   shared, m1, shared       @: let small_product: i32 = shared

    @ What each line needs beyond it.
    sub   m2, m2, m1               @: let matrix_factor: i32 = m2
                                   @: let vector_factor: i32 = x1
    mul   m2, m2, x1               @: let small_product: i32 = m2
    sub   m0, m0, m1               @: let matrix_factor: i32 = m0
                                   @: let vector_factor: i32 = x0
    mul   m0, m0, x0               @: let small_product: i32 = m0

    add   m2, m2, shared           @: let partial: i32 = m2
    add   m0, m0, shared           @: let partial: i32 = m0
    strd  m2, m0, [r0]
    @: end toeplitz_product
    pop   {r4, r5}
    bx    lr
.size blackboard_toeplitz, . - blackboard_toeplitz
