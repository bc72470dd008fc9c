@ void keccak_permute(uint32_t state[50]);
@
@ Keccak-f[1600] (FIPS 202) for the Cortex-M3 and M4, one word at a time: plain, and slow.
@ The state is bit-interleaved. Word 2 * (x + 5y) holds the even bits of lane (x, y), and the next word its odd bits.

.syntax unified
.thumb

state    .req r0
constant .req r12

@ Offsets from sp: the columns' parities, and the lanes after pi.
.equ PARITIES, 0
.equ MOVED, 40
.equ FRAME, 240

#define WORD(x, y, half) (8 * ((x) % 5 + 5 * ((y) % 5)) + 4 * ((half) % 2))

.macro parity x, half
    ldr   r1, [state, #WORD(\x, 0, \half)]
    .irp y, 1, 2, 3, 4
    ldr   r2, [state, #WORD(\x, \y, \half)]
    eor   r1, r2
    .endr
    str   r1, [sp, #PARITIES + WORD(\x, 0, \half)]
.endm

@ A lane's rotation by n takes each half to half + n, rotated by (half + n) / 2.
.macro theta_rho_pi x, y, half, rotation
    ldr   r1, [state, #WORD(\x, \y, \half)]
    ldr   r2, [sp, #PARITIES + WORD(\x + 4, 0, \half)]
    ldr   r3, [sp, #PARITIES + WORD(\x + 1, 0, \half + 1)]
    eor   r1, r2
    .if \half == 0
    ror   r3, #31
    .endif
    eor   r1, r3
    .if (\half + \rotation) / 2 % 32
    ror   r1, #32 - (\half + \rotation) / 2 % 32
    .endif
    str   r1, [sp, #MOVED + WORD(\y, 2 * \x + 3 * \y, \half + \rotation)]
.endm

.macro chi_iota x, y, half
    ldr   r1, [sp, #MOVED + WORD(\x, \y, \half)]
    ldr   r2, [sp, #MOVED + WORD(\x + 1, \y, \half)]
    ldr   r3, [sp, #MOVED + WORD(\x + 2, \y, \half)]
    bic   r3, r2
    eor   r1, r3
    .if \x + \y == 0
    ldr   r2, [constant], #4
    eor   r1, r2
    .endif
    str   r1, [state, #WORD(\x, \y, \half)]
.endm

.text
.global keccak_permute
.type keccak_permute, %function

@: in state: u32[50] = [r0] secret
keccak_permute:
    sub   sp, #FRAME
    ldr   constant, =round_constants
1:  .irp half, 0, 1
        .irp x, 0, 1, 2, 3, 4
            parity \x, \half
        .endr
    .endr
    .irp half, 0, 1
        theta_rho_pi 0, 0, \half, 0
        @ The other lanes, in the order that gives rho its triangular numbers.
        .set column, 1
        .set row, 0
        .set step, 1
        .rept 24
            .set triangle, step * (step + 1) / 2
            theta_rho_pi column, row, \half, triangle
            .set next, (2 * column + 3 * row) % 5
            .set column, row
            .set row, next
            .set step, step + 1
        .endr
    .endr
    .irp half, 0, 1
        .irp y, 0, 1, 2, 3, 4
            .irp x, 0, 1, 2, 3, 4
                chi_iota \x, \y, \half
            .endr
        .endr
    .endr
    ldr   r1, =round_constants_end
    cmp   constant, r1
    bne   1b
    add   sp, #FRAME
    bx    lr
.size keccak_permute, . - keccak_permute

@ A shift register gives each round seven bits, for the places 2^j - 1. Only the first of those is even.
.section .rodata
.balign 4
round_constants:
    .set shifter, 1
    .rept 24
        .word shifter & 1
        .set odd, 0
        .irp place, 0, 1, 3, 7, 15, 31, 63
            .set odd, odd | (shifter & \place & 1) << (\place / 2)
            .set shifter, (shifter << 1) ^ (shifter >> 7) * 0x171
        .endr
        .word odd
    .endr
round_constants_end:
