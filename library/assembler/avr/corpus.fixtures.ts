// The AVR part of the corpus. `far`, `far_data` and `FAR_SMALL` are in another file.

const source = String.raw;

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
  'one text with several meanings': source`
    start: .irp n, 16, 17
      acc = \n
      inc acc
      inc acc
      ldi r16, . - start
    .endr`,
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
