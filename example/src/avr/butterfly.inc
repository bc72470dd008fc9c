; p3:p2:p1:p0 <- r17:r16 * high:low, signed. After mulsu, the carry is the sign of its product.
.macro multiply p3, p2, p1, p0, high, low
    muls  r17, \high
    movw  \p2, r0
    mul   r16, \low
    movw  \p0, r0
    mulsu r17, \low
    sbc   \p3, zero
    add   \p1, r0
    adc   \p2, r1
    adc   \p3, zero
    mulsu \high, r16
    sbc   \p3, zero
    add   \p1, r0
    adc   \p2, r1
    adc   \p3, zero
.endm

; r7:r6 <- r17:r16 * twiddle / 2^16 modulo q, within 3q/4 as on the Cortex-M3. Clobbers r4 to r11, r22 and r23.
.macro montgomery_mul
    ;: begin modmul
    multiply r7, r6, r5, r4, twiddle_high, twiddle_low  ;: let product: i32 = r7:r6:r5:r4
    ldi   r22, lo8(Q_INVERSE)
    ldi   r23, hi8(Q_INVERSE)
    mul   r4, r22
    movw  r16, r0
    mul   r4, r23
    add   r17, r0
    mul   r5, r22
    add   r17, r0               ;: let quotient: i16 = r17:r16
    multiply r11, r10, r9, r8, q_high, q_low
    sub   r6, r10
    sbc   r7, r11               ;: let result: i16 = r7:r6 within -3*Q/4 .. 3*Q/4
    ;: end modmul
.endm

; a <- a - round(5 * high / 2^8) * q. That takes |a| <= 3q/2 to below 3q/4. Clobbers r16.
.macro reduce high, low
    ldi   r16, 5
    mulsu \high, r16
    lsl   r0
    adc   r1, zero
    mov   r16, r1
    mulsu r16, q_low
    sub   \low, r0
    sbc   \high, r1
    mul   r16, q_high
    sub   \high, r0
.endm

; A Cooley-Tukey butterfly on the coefficients at Y and X. It moves both to the next.
.macro butterfly
    ;: begin butterfly layer=layer index=(Y-a)/2 span=(X-Y)/2 modulus=Q
    ;: let twiddle_montgomery: i16 = twiddle_high:twiddle_low
    ld    r16, X+
    ld    r17, X+               ;: let bottom: i16 = r17:r16
    sbiw  r26, 2
    montgomery_mul
    ld    r22, Y
    ldd   r23, Y+1              ;: let top: i16 = r23:r22
    reduce r23, r22
    movw  r16, r22
    add   r22, r6
    adc   r23, r7               ;: let top_out: i16 = r23:r22
    sub   r16, r6
    sbc   r17, r7               ;: let bottom_out: i16 = r17:r16
    st    Y+, r22
    st    Y+, r23
    st    X+, r16
    st    X+, r17
    ;: end butterfly
.endm
