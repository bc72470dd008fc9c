// Small programs that must load the same bytes as GNU's. `far`, `far_data` and `FAR_SMALL` are in another file.

const source = String.raw;

export const COMMON_CORPUS: Readonly<Record<string, string>> = {
  precedence: source`
    .data
    .long 1+2<<3, 1|2+4, 6&3*2, 1==1, 1<2+3, 2<>2, 1&&2, 0||0, 1||0&&0, !5, !0, ~0, -7/2, -7%3, 8!3, 5^1|2
    .long 3>=3, 3>3, -1<0, 2<=1, 2!=3, - - 4, +3, (1+2)*3, 1 - 2 - 3, 64/4/2, 1+1==2&&3>2`,
  numbers: source`
    .data
    .long 0, 017, 0x1F, 0XaB, 0b101, 0B11, 'a, 'b', '\n', ' ', ';', '@', '"', 4294967295, -2147483648
    .quad 1<<63, -1>>1, 0xffffffffffffffff, 8380417*8380417, (1<<40)/3, -5
    .byte 255, -128, -255
    .short 1, -1
    .hword 2
    .2byte 3
    .int 4
    .4byte 5
    .8byte 6
    .word 7`,
  strings: source`
    .section .rodata
    .ascii "a;b@c$d//e/*f*/", "\t\n\r\b\f\\\"\0\18\101\x41\xfF"
    .asciz "", "né"
    .string "z"`,
  leb128: source`
    .data
    start: .uleb128 0, 127, 128, 624485, end - start
    .sleb128 0, 63, 64, -64, -65, -123456, start - end
    .space 120
    end:`,
  'symbols that change, and that come later': source`
    .data
    .long later, twice
    .set count, 1
    .rept 3
      .byte count
      .equ count, count * 3
    .endr
    twice = later * 2
    later = 21
    size = end - begin
    begin: .long size, size / 4, (end - begin) << 1, . - begin
    place = begin + 2
    place = place + 1
    .long place, far_data + 3, end
    .equiv once, 5
    end: .byte once`,
  'numeric labels': source`
    .data
    1: .long 1b, 1f, 0f
    1: .long 1b, 10f - 1b
    0:
    10: 1: .long 0b, 1b`,
  'macro arguments': source`
    .data
    .macro show a, b=7, c
      .ascii "[\a|\b|\c]"
    .endm
    show 1 2 3
    show 1 + 2, 3
    show 1 -2 3
    show (1 2) 3
    show "a, b" c
    show r0 [r1, 4]
    show a (b) c
    show a, , c
    show c=3, a=2
    show x c = 3
    show
    SHOW upper
    show a.b .c
    .macro spaced first second:req rest:vararg
      .ascii "\first\()x \second\().y <\rest> \tail"
    .endm
    spaced 1 2
    spaced 1, 2, 3 + 4, 5 6`,
  'macros in macros': source`
    .data
    .macro define name, value
      .macro \name extra
        .byte \value + \extra
      .endm
    .endm
    define five 5
    five 1
    .purgem five
    define five 50
    five 2
    .macro down n
      .if \n == 0
        .exitm
      .endif
      here\@: .byte \n, \@
      down (\n-1)
      .byte \@
    .endm
    down 4
    .macro apply op, args:vararg
      \op \args
    .endm
    apply .short, 1, 2`,
  repetitions: source`
    .data
    .rept 0
      .error "never"
    .endr
    .irp i, 1, 2 3
      .irpc j, 45
        .rept \i
          .byte \i\j
        .endr
      .endr
    .endr
    .irp none
      .byte 9\none
    .endr
    .irpc letter, "a b"
      .ascii "<\letter>"
    .endr`,
  conditionals: source`
    .data
    known = 1
    .macro check test, args:vararg
      \test \args
        .byte 1
      .else
        .byte 0
      .endif
    .endm
    .irp test, .if, .ifne, .ifeq, .iflt, .ifle, .ifgt, .ifge
      .irp value, -1, 0, 1
        check \test, \value
      .endr
    .endr
    check .ifdef, known
    check .ifdef, unknown
    check .ifndef, known
    check .ifnotdef, unknown
    check .ifb
    check .ifnb, x
    check .ifc, r0, r0
    check .ifc, r0, R0
    check .ifnc, a + b, a+b
    check .ifeqs, "a", "a"
    check .ifnes, "a", "a"
    .irp n, 0, 1, 2, 3
      .if \n == 0
        .byte 10
      .elseif \n == 1
        .if 0
          what ever
        .else
          .byte 11
        .endif
      .elseif \n < 3
        .byte 12
      .else
        .byte 13
      .endif
    .endr`,
  padding: source`
    .data
    .byte 1
    .balign 4
    .byte 2
    .p2align 3, 0xee
    .byte 3
    .balign 16, 0xdd, 4
    .align 1
    .balignw 8, 0x1234
    .space 3
    .skip 2, 7
    .zero 1
    .fill 2, 3, 0x112233
    .fill 1, 8, -1
    .fill 2
    .space later
    start: .byte 4
    .space 8 - (. - start), 5
    .org 80, 6
    . = . + 2
    later = 3`,
  sections: source`
    nop
    .section .rodata.table
    table: .long table
    .pushsection .fast, "ax", %progbits
    nop
    .pushsection .mine, "aw"
    .byte 1
    .popsection
    nop
    .popsection
    .byte 2, 0
    .previous
    nop
    .section .blank, "aw", %nobits
    .space 3
    .section .notes
    .long 1
    .section .bss
    zeros: .long 0
    .lcomm small, 1
    .local hidden
    .comm hidden, 6, 1
    .comm shared, 8, 4
    .byte 0
    .data
    .long zeros, small, hidden, shared`,
  'attributes of symbols': source`
    .global first, second
    .globl LIMIT
    .weak third, absent
    .extern far
    .type first, %function
    .type table, %object
    first: nop
    second: nop
    third: nop
    .size first, . - first
    LIMIT = 77
    .global alias
    .set alias, second + 2
    .data
    table: .long first, second, third, absent, alias, far, far - .
    .size table, 28
    .byte FAR_SMALL
    .short FAR_SMALL + 1
    .end
    not assembly`,
  'comments, preprocessed': source`
    nop // one
    /* two */ nop /* three
    */
    ### four; nop
    .macro long a, \
                b
      .byte \a, /* five */ \b
    .endm
    long 1, \
      2`,
};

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

export const AVR_CORPUS: Readonly<Record<string, string>> = {
  'registers by symbol': source`
    acc = 18
    .macro add32 d, s
      add \d, \s $ adc \d+1, \s+1
    .endm
    add32 acc, 22
    movw acc, Z
    ldi XL, 1
    ser zh
    cbr acc, 3
    sbr acc, 1 << 7
    andi acc, ~0x80`,
  addresses: source`
    x = 0x200
    start: ldi r30, lo8(far_data) $ ldi r31, hi8(far_data + 300)
    subi r30, lo8(-(far_data)) $ sbci r31, hi8(-(far_data + 1))
    ldi r16, hh8(far_data) $ ldi r16, hlo8(table) $ ldi r16, hhi8(far) $ ldi r16, hh8(-(table))
    ldi r30, pm_lo8(far) $ ldi r31, pm_hi8(start + 600) $ ldi r16, pm_hh8(far)
    ldi r30, lo8(gs(far)) $ ldi r31, hi8(gs(far)) $ ldi r30, lo8(pm(far)) $ subi r30, lo8(-(pm(far)))
    ldi r16, FAR_SMALL $ adiw r24, FAR_SMALL $ ldd r0, Y + FAR_SMALL $ in r0, FAR_SMALL $ sbi FAR_SMALL, 1
    ldi r16, lo8(later) $ ldi r16, hi8(-(later)) $ ldi r16, 1f - start
    1: lds r0, far_data + 1 $ sts far_data, r0 $ lds r0, x $ sts 0x800100, r1
    table: .word pm(far), gs(start), far_data, 3
    .byte lo8(far_data), hi8(far_data), hlo8(far_data), hh8(far_data)
    later = 300`,
  jumps: source`
    .global visible
    visible: rjmp . $ rjmp .+2 $ brne .-2 $ rcall . $ jmp . $ jmp 0x100
    1: brlo 1b $ brsh 2f $ brbs 3, visible $ rjmp far $ rcall far $ call far $ jmp 1b $ call visible
    2: .byte 1
    .align 3
    nop ; a comment
    .section .progmem.data, "a", @progbits
    .byte 1, 2, 3`,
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
