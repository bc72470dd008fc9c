// Kyber's NTT on the AVR with half-approximate Barrett multiplication, as hks24's Appendix C.2 describes it. Its
// products reach 11q/4, so seven layers can overflow 16 bits, but for about one small polynomial in 30,000.

const Q = 3329;

function twiddle(index: number): string {
  const exponent = parseInt([...index.toString(2).padStart(7, '0')].reverse().join(''), 2);
  const power = Number(17n ** BigInt(exponent) % BigInt(Q));
  const centred = power > Q / 2 ? power - Q : power;
  return `.2byte ${centred}, ${Math.round((centred * 2 ** 16) / Q)}`;
}

export const HALF_APPROXIMATE_NTT = String.raw`
;: in  a: i16[256] = [r25:r24] within -1664 .. 1664 secret
;: out a: i16[256] = [r25:r24]
    .irp saved, 14, 15, 16, 17, 28, 29
    push  r\saved
    .endr
    movw  r28, r24
    ldi   r30, lo8(twiddles)
    ldi   r31, hi8(twiddles)
    .irp span, 128, 64, 32, 16, 8, 4, 2
    ldi   r16, 128/\span
    mov   r14, r16
1:  .irp byte, 20, 21, 18, 19
    lpm   r\byte, Z+
    .endr
    movw  r26, r28
    subi  r26, lo8(-2*\span)
    sbci  r27, hi8(-2*\span)
    ldi   r16, \span
    mov   r15, r16
2:  ld    r16, X+
    ld    r17, X
    muls  r17, r19
    movw  r22, r0
    mulsu r19, r16
    sbc   r24, r24
    lsl   r0
    adc   r22, r1
    adc   r23, r24
    mulsu r17, r18
    sbc   r24, r24
    add   r22, r1
    adc   r23, r24
    mul   r16, r20
    movw  r24, r0
    mul   r17, r20
    add   r25, r0
    mul   r16, r21
    add   r25, r0
    sub   r24, r22
    sbc   r25, r23
    ldi   r16, hi8(${Q})
    mul   r22, r16
    sub   r25, r0               ;: let result: i16 = r25:r24
    ld    r16, Y
    ldd   r17, Y+1
    movw  r22, r16
    add   r16, r24
    adc   r17, r25              ;: let top_out: i16 = r17:r16
    sub   r22, r24
    sbc   r23, r25              ;: let bottom_out: i16 = r23:r22
    st    Y+, r16
    st    Y+, r17
    st    X, r23
    st    -X, r22
    adiw  r26, 2
    dec   r15
    brne  2b
    movw  r28, r26
    dec   r14
    brne  1b
    subi  r29, 2
    .endr
    clr   r1
    .irp saved, 29, 28, 17, 16, 15, 14
    pop   r\saved
    .endr
    ret
twiddles:
${Array.from({ length: 127 }, (_, index) => twiddle(index + 1)).join('\n')}`.trim();
