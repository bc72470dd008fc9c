// The Thumb part of the corpus. `far`, `far_data` and `FAR_SMALL` are in another file.

const source = String.raw;

export const THUMB_CORPUS: Readonly<Record<string, string>> = {
  'spellings from real code': source`
    .cpu cortex-m3
    .arch armv7-m
    .thumb
    table: .word 1
    ldr r0, =#table
    movw r0, #:lower16:8380417
    movt r0, #:upper16:8380417
    movw r1, :lower16:far_data + 4
    movt r1, #:upper16:far
    movw r2, #:lower16:far
    mov r0, 80
    mls.w r0, r1, r2, r3
    movw.w r0, #1
    push.w {r1}
    pop.w {r4-r11, pc}
    add.w r0, r0, #3329
    mov.w r0, #3329
    and r0, r0, #0xffffff00
    and r0, #~0xff000000
    eor r0, r1, r2, ror #0
    eor r0, r1, r2, ASL#1
    ubfx.w r2, r3, #4, #12
    ldrh.w r2, [r1], #2
    ldr r0, [r1, +r2]
    adds r0, r0, r1 ; adds.w r0, r0, r1
    ADDS R0, A2, V1
    addal r0, r1
    dmb ish
    swi 3`,
  'register aliases': source`
    Acc .req r4
    other .req Acc
    add acc, ACC, Acc
    push {other-r6}
    .unreq Acc
    acc .req r9
    acc .req r10
    mov acc, other`,
  'one text with several meanings': source`
    .irp n, 1, 2, 9
      acc .req r\n
      adds acc, #1
      .unreq acc
    .endr
    .irp n, 1, 2, 200, 300
      .set amount, \n
      adds r0, #amount
      adds r0, #amount
      ldr r0, =0x12345678
    .endr`,
  'IT blocks': source`
    top: itete hs
    addhs r0, r1, r2
    movlo r0, #1
    addscs r0, r1, r2
    blo top
    itt ne
    .inst.n 0x4608
    blne far
    it eq
    bkpt 1
    adds r0, #1
    .inst 0xf3af8000, 0xbf00
    .inst.w 0xf3af8000`,
  'literal pools': source`
    .thumb_func
    start: ldr r0, =1
    ldr r0, =0x1234
    ldr r8, =-2
    ldr r0, =0x12345678
    ldr r9, =0x12345678
    ldr.w r0, =0x12345678
    ldr r0, =later
    ldr r0, =later
    ldr r0, =start
    ldr r0, =far_data + 1
    ldr r1, =far_data + 1
    ldr r1, =far_data + 2
    ldr sp, =1
    ldr pc, =far
    ldrh r0, =0x12345
    nop
    .ltorg
    .pool
    ldr r0, =0x12345678
    .section .text.other
    ldr r0, =0x12345678
    later = 4`,
  'constants that come later': source`
    adds r0, #small
    mov r0, #large
    add r0, r1, #-small
    and r0, #~small
    ldr r0, [r1, #small]
    ldr r0, [r1, #-small]
    lsls r0, r1, #small
    cmp r0, #small
    add sp, #small
    svc small
    movs.n r0, #small
    movw r0, #:lower16:large
    movs r0, #(2f - 1f)
    1: .word 0
    2: movs r0, #(2b - 1b)
    small = 4
    large = 0x1234`,
  labels: source`
    .global visible, concealed
    .hidden concealed
    .weak feeble
    b far; beq far; bl far; b visible; bl visible; b feeble; b concealed; b near; b.w near; b.n visible; bal near
    cbz r0, near; cbnz r1, near; cbz r2, 1f
    1: adr r0, near; adr r0, visible; adr r0, function; adr.w r0, near; adr r0, 1b
    ldr r0, near; ldr r0, function; ldrsh r0, 1b; ldrd r0, r1, near; pld near; b .; b . + 4; bl elsewhere
    .align 2
    feeble: visible: concealed: near: nop; nop
    .type function, %function
    function: tbb [pc, r0]
    2: .byte (3f - 2b) / 2, (4f - 2b) / 2
    3: b function
    4: .thumb_set twin, function
    .word twin, function, function + 2, function - near
    .section .text.other
    elsewhere: b near`,
  'the reach of narrow branches': [254, 256, 258, 2046, 2048, 2050]
    .map((gap) => `beq 1f; b 1f; .space ${gap - 2}; 1: .space ${gap - 4}; bne 1b; b 1b`)
    .join('\n'),
  'padding in code': source`
    nop; .align; nop; .align 0; nop; .align 4; .byte 1; .balign 16; nop; .p2align 3,,3; nop; .balign 8, 0
    nop; .p2align 6; nop
    .section .text.odd; nop; .byte 1`,
};

export const CORTEX_M4_CORPUS: Readonly<Record<string, string>> = {
  'DSP spellings from real code': source`
    .irp name, smulbb, smulbt, smultb, smultt, smulwb, smulwt, smuad, smuadx, smmulr, sadd16, ssub16, uadd16, usub16
    \name r0, r1, lr
    \name\().w r10, ip, r2
    .endr
    .irp name, smlabb, smlabt, smlatb, smlatt, smlawb, smlawt, smlad, smladx
    \name r0, r1, r2, lr
    .endr
    pkhbt r0, r1, r2; pkhbt r0, r1, r2, lsl #16; pkhbt r0, r1, r2, LSL#16
    pkhtb r0, r1, r2; pkhtb r0, r1, r2, asr #16; pkhtb.w r0, r1, r2, asr 16`,
  'floating-point spellings from real code': source`
    twiddle .req s8
    vmov s0, r1; vmov.w s31, lr; vmov.w r0, S16; vmov r0, r1, s2, s3; vmov twiddle, r2; vmov r2, TWIDDLE
    vldm r1!, {s8-s22}; vldm.w r1, {twiddle-s9}; vldmia.w r1!, {s0, s1, s2-s5}
    vpush {s16-s23}; vpush.w {s16}; vpop.w {s16-s31}; vpush.64 {d8, d9}; vpop {d8-d15}
    vldr s0, [sp, #4]; vldr.64 d7, [r0]; vstr d7, [r0, #-8]; vstr.32 s0, [r0]
    .unreq twiddle`,
  'floating-point constants': source`
    .align 2
    1: .word 1, 2
    nop
    vldr s0, 1b; vldr.64 d0, 2f; vldr.32 s1, 2f + 4
    vldr s0, =0x12345678; ldr r0, =0x12345678; vldr s1, =0x3f800000; vldr s1, =0; vldr s2, =far_data
    vmov.f32 s0, #1.0e+0; vmov.f32 s0, #-31; vmov.f32 s0, #0x3e000000; vmov s0, #0.125
    .align 2
    2: .word 3, 4`,
  'halves of double registers': '.fpu vfpv4-d16; vmov.32 d0[1], r2; vmov.32 lr, d15[0]; vmov d9[0], r0; vmov r1, d2[1]',
  'symbols with the names of floating-point registers': 's0 = 4; d1: adds r0, #s0; ldr r0, =d1; b d1',
};

export const ARMV6M_CORPUS: Readonly<Record<string, string>> = {
  'what Armv7-M would do with wide instructions': source`
    .global visible
    .weak absent
    visible: ldr r0, =1; ldr r1, =0x1234; ldr r2, =far_data; adds r0, #-1; sub sp, #-8; movs r0, #later; ldr r0, [r1, #later]
    nop; .balign 16; b far; b visible; beq visible; bl far; bl absent; adr r0, 1f; ldm r0, {r1}
    .align 2
    1: .word 0
    later = 4`,
  'divided syntax': source`
    .syntax divided
    1: mov r0, #1; mov r0, r1; mov r8, r0; add r0, r1; add r0, r8; add r0, sp, #4; sub r0, #1; neg r0, r1; mul r0, r1
    lsl r0, r1, #2; ldr r0, =7; nop; bne 1b; bl far; mrs r0, primask; dmb
    .syntax unified
    mov r0, r1`,
};

/** Thumb sources that neither assembler takes. */
export const REFUSED_BY_BOTH: readonly string[] = [
  'b.n 1f; .space 2050; 1:',
  'beq 1f; .space 1048578; 1:',
  '1: nop; cbz r0, 1b',
  'cbz r0, 1f; .space 130; 1:',
  'ldr r0, =0x12345678; .space 4100',
  'ldr.n r0, =1',
  'ldr r0, far',
  'adr r0, far',
  'b 1f',
  'b 1b',
  'mov r0, #far',
  'movt r0, #:lower16:far',
  'addeq r0, r1',
  'it eq; addne r0, r1',
  'itt eq; beq 1f; nopeq; 1:',
  'it eq; it eq; nopeq',
  'here: nop; here:',
  'here: here = 1',
  '.equiv a, 1; .equiv a, 2',
  'a = b; b = a; .word a',
  '.if later; .endif; later = 1',
  '.if 1',
  '.if 1; .else; .else; .endif',
  '.endif',
  '.macro m',
  '.macro m; .endm; .macro m; .endm',
  '.macro m a:req; .endm; m',
  '.macro m a; .endm; m 1 2',
  '.macro m a; .endm; m b=2',
  '.macro m; m; .endm; m',
  '.word far * 2',
  '.balign 3',
  '.word 0; .org 2',
  '.bss; .word 1',
  '.unreq nothing',
  '.include "absent.inc"',
  '.error "stop"',
];
