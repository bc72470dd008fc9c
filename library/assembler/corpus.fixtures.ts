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
    show (x==1), "y<=2", 1+(z!=3)
    show
    SHOW upper
    show a.b .c
    .macro spaced first second:req rest:vararg
      .ascii "\first\()x \second\().y <\rest> \tail"
    .endm
    spaced 1 2
    spaced 1, 2, 3 + 4, 5 6`,
  'lines that repeat with other meanings': source`
    .data
    .macro put x
      .byte (N + \x) / N, late
    .endm
    .irp n, 1, 2, 1, 3
      .set N, \n
      put 6
      put N
      .macro inner a=\n
        .byte \a, \n
      .endm
      inner
      .purgem inner
    .endr
    PUT = 9
    .byte PUT
    late = 7
    put 6
    late = 8
    put 6
    .rept 2
      .set N, 1f - .
      .byte N, N + 1
      1:
      .set N, 4
      .byte N, N + 1
    .endr`,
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
