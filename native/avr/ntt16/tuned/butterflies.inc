; Kyber's butterflies with one multiple of the twiddle factor for each byte of the operand. Needs window.inc.
;
; Eight coefficients fit in r2 to r17, so a pass does three layers, or four if the first sets half of its outputs
; aside. The generator writes the calls, and follows the range of every pair through them for all inputs.
;
; The multiplication reads its operand as unsigned. A pair that is `biased` holds its value plus BIAS, a multiple
; of q just below 2^15. A butterfly's outputs are biased if its top input is.

.equ COEFFICIENT_BYTES, 2

.equ LOW_DIGITS, 18                 ; a pair each, for the operand's two bytes
.equ HIGH_DIGITS, 20
.equ PRODUCT, 22
.equ BIAS_PAIR, 24
.equ THIRTEEN, 26
.equ NOUGHT, 27                     ; ZERO's usual register holds a coefficient
.equ TURNS, 30
.equ RECIPROCAL, 31

.macro enter_tuned
    save  2, 17
    save  28, 29
    movw  TOP, r24                  ;: let coefficients: u16 = Y
    .set  WINDOW, 0
    clr   NOUGHT                    ;: let zero: u8 = r(NOUGHT)
    ldi   THIRTEEN, Q >> 8
    ldi   RECIPROCAL, RECIPROCAL_BYTE
    set_pair BIAS_PAIR, BIAS
.endm

.macro begin_pass layer, layers
    ;: begin pass layer=\layer layers=\layers
.endm

.macro end_pass
    ;: end pass
.endm

; Tells the pictures the value that pair p stands for. It makes no code.
.macro value_is name, p
    .if BIASED_\p
    pair_is with_offset, u16, \p
    ;: let \name: i16 = (r(\p+1):r(\p) & 0xffff) - BIAS
    .else
    pair_is \name, i16, \p
    .endif
.endm

; Pair p <- coefficient `index`. The assembler remembers both arguments.
.macro load p, index, biased=0
    .set  INDEX_\p, \index
    .set  BIASED_\p, \biased
    reach \index
    ldd   \p, Y+AT
    ldd   \p+1, Y+AT+1
.endm

.macro store p
    reach INDEX_\p
    std   Y+AT, \p
    std   Y+AT+1, \p+1
.endm

.macro bias p
    .set  BIASED_\p, 1
    add_pair \p, BIAS_PAIR
.endm

.macro unbias p
    .set  BIASED_\p, 0
    sub_pair \p, BIAS_PAIR
.endm

; Loads the size of high digit i, unless add_high_term does without it or its register has it already.
.macro load_high_digit i
    .set  SIZE, HIGH\i
    .if SIZE < 0
    .set  SIZE, -SIZE
    .endif
    .if SIZE > 2 && SIZE != LOADED_SIZE\i
    .set  LOADED_SIZE\i, SIZE
    ldi   HIGH_DIGITS+\i, SIZE
    .endif
.endm

; Starts a loop over groups of coefficients. Its second turn finds other digits loaded than its first.
.macro begin_groups count, step, index
    begin_loop TURNS, \count, \step, \index
    .set  LOADED_SIZE0, 0
    .set  LOADED_SIZE1, 0
.endm

; Sets the twiddle factor w for the multiplications that follow. They give sign*w times their operand, because
;     256*high_i - low_i = sign * w * 256^(i+1)   (mod q).
; Of the two signs, one lets low_0 + low_1 be at most 257, so that their products add up within 16 bits.
.macro twiddle w, low0, high0, low1, high1, sign
    .set  W, \w
    .set  SIGN, \sign
    .set  HIGH0, \high0
    .set  HIGH1, \high1
    ldi   LOW_DIGITS, \low0
    ldi   LOW_DIGITS+1, \low1
    load_high_digit 0
    load_high_digit 1
.endm

; PRODUCT <- PRODUCT + byte * digit. Up to 2, the byte is simply added that often, and the digit is not loaded.
.macro add_high_term byte, register, digit
    .if \digit > 2
    mul   \byte, \register
    add_pair PRODUCT, 0
    .elseif \digit < -2
    mul   \byte, \register
    sub_pair PRODUCT, 0
    .elseif \digit > 0
    .rept \digit
    add   PRODUCT, \byte
    adc   PRODUCT+1, NOUGHT
    .endr
    .else
    .rept -(\digit)
    sub   PRODUCT, \byte
    sbc   PRODUCT+1, NOUGHT
    .endr
    .endif
.endm

; PRODUCT <- SIGN * W * pair p (mod q), for a biased p. At most 20 cycles.
.macro multiply p
    ;: let twiddle: i16 = W
    ;: begin modmul
    mul   \p, LOW_DIGITS
    movw  PRODUCT, r0
    mul   \p+1, LOW_DIGITS+1
    add_pair PRODUCT, 0
    pair_is partial, u16, PRODUCT

    ; Divide that sum by -256, which is to multiply its low byte by 13. Read as signed, a negative low byte makes
    ; the high one count for one more, and muls leaves just that in the carry.
    muls  PRODUCT, THIRTEEN
    sbc   r0, PRODUCT+1
    sbc   r1, NOUGHT
    movw  PRODUCT, r0

    add_high_term \p, HIGH_DIGITS, HIGH0
    add_high_term \p+1, HIGH_DIGITS+1, HIGH1
    ;: let folded: i16 = SIGN * r(PRODUCT+1):r(PRODUCT)
    ;: end modmul
.endm

.macro open_butterfly layer, top, bottom
    begin_butterfly \layer, INDEX_\top, INDEX_\bottom-INDEX_\top
    value_is top, \top
    value_is bottom, \bottom
.endm

.macro close_butterfly top, bottom
    movw  \bottom, \top
    .if SIGN > 0
    add_pair \top, PRODUCT
    sub_pair \bottom, PRODUCT
    .else
    sub_pair \top, PRODUCT
    add_pair \bottom, PRODUCT
    .endif
    .set  BIASED_\bottom, BIASED_\top
    value_is top_out, \top
    value_is bottom_out, \bottom
    ;: end butterfly
.endm

; (top, bottom) <- (top + w*bottom, top - w*bottom), for a biased bottom.
.macro butterfly layer, top, bottom
    open_butterfly \layer, \top, \bottom
    multiply \bottom
    close_butterfly \top, \bottom
.endm

; The same for w = 1 and a bottom that is not biased. It takes the place of a call of `twiddle`.
.macro butterfly_by_one layer, top, bottom
    open_butterfly \layer, \top, \bottom
    ;: let twiddle: i16 = 1
    .set  SIGN, 1
    movw  PRODUCT, \bottom
    close_butterfly \top, \bottom
.endm

; Takes h*q from biased pair p, where h is its high byte times RECIPROCAL/256, which removes the bias too.
; RECIPROCAL is a little too large, by so much that near BIAS the estimate h is about the nearest whole number.
.macro reduce p
    ;: begin reduce
    mul   \p+1, RECIPROCAL
    sub   \p, r1                    ; q's low byte is 1
    sbc   \p+1, NOUGHT
    mul   r1, THIRTEEN
    sub   \p+1, r0
    .set  BIASED_\p, 0
    ;: end reduce
.endm

; Multiplies biased pair p by the twiddle factor, and reduces it to 3q/4 in size.
.macro twist p
    ;: begin scale index=(Y-a-WINDOW+2*INDEX_\p)/2
    multiply \p
    movw  \p, BIAS_PAIR
    .if SIGN > 0
    add_pair \p, PRODUCT
    .else
    sub_pair \p, PRODUCT
    .endif
    reduce \p
    value_is result, \p
    ;: end scale
.endm
