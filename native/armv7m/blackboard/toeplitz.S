@ A 2 x 2 Toeplitz matrix times a vector, with three
@ multiplications in place of four. It is Karatsuba's method,
@ transposed (hks24, section 2.5). Constant time.
@
@     | c1  c2 | | x0 |   | c1*(x0 + x1) + (c2 - c1)*x1 |
@     | c0  c1 | | x1 | = | c1*(x0 + x1) + (c0 - c1)*x0 |
@
@ void blackboard_toeplitz(int32_t r[2], const int32_t c[3],
@                          const int32_t x[2]);

.syntax unified
.thumb

c0 .req r3
c1 .req r4
c2 .req r5
x0 .req r1
x1 .req r2
shared .req r12

.section .text.blackboard_toeplitz, "ax", %progbits
.balign 4
.global blackboard_toeplitz
.type blackboard_toeplitz, %function

@: in  c: i32[3] = [r1] within -9 .. 9 secret
@: in  x: i32[2] = [r2] within -9 .. 9 secret
@: out r: i32[2] = [r0] within -162 .. 162
blackboard_toeplitz:
    push  {r4, r5}
    @: begin toeplitz_product row=0 point=0
    ldr   c2, [r1, #8]             @: let diagonal: i32 = c2
    ldr   c1, [r1, #4]             @: let diagonal: i32 = c1
    ldr   c0, [r1]                 @: let diagonal: i32 = c0
    ldr   x0, [r2]                 @: let coefficient: i32 = x0
    ldr   x1, [r2, #4]             @: let coefficient: i32 = x1

    @ The product that both lines share.
    @: let matrix_factor: i32 = c1
    add   shared, x0, x1           @: let vector_factor: i32 = shared
    mul   shared, c1, shared       @: let small_product: i32 = shared

    @ What each line needs beyond it.
    sub   c2, c2, c1               @: let matrix_factor: i32 = c2
                                   @: let vector_factor: i32 = x1
    mul   c2, c2, x1               @: let small_product: i32 = c2
    sub   c0, c0, c1               @: let matrix_factor: i32 = c0
                                   @: let vector_factor: i32 = x0
    mul   c0, c0, x0               @: let small_product: i32 = c0

    add   c2, c2, shared           @: let partial: i32 = c2
    add   c0, c0, shared           @: let partial: i32 = c0
    strd  c2, c0, [r0]
    @: end toeplitz_product
    pop   {r4, r5}
    bx    lr
.size blackboard_toeplitz, . - blackboard_toeplitz
