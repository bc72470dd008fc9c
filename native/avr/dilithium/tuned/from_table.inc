; The last pass of the compact transforms, as one loop that reads its twiddle factors from flash. Needs memory.inc.
;
; The same code must serve every factor, so its inputs carry no offset, every fold is wide, and the only lift is
; 256q. The generator checks that this is enough for each factor in the table.

.equ DIGITS, 14                     ; a multiple's two low bytes,
.equ TOP_DIGIT, 21                  ; and its signed third

; The operand has three registers. Its first pair is also the difference's high pair.
.equ OPERAND, 18
.equ SUM_LOW, 24
.equ SUM_HIGH, 16
.equ DIFFERENCE_LOW, 26
.equ DIFFERENCE_HIGH, 18
.equ COPY, 4                        ; a word

; An entry of the table: three numbers of three bytes.
.macro multiples values:vararg
    .irp value, \values
    .byte (\value) & 0xff, ((\value) >> 8) & 0xff, ((\value) >> 16) & 0xff
    .endr
.endm

.macro load_multiple
    lpm   DIGITS, Z+
    lpm   DIGITS+1, Z+
    lpm   TOP_DIGIT, Z+             ;: let twiddles: u16 = Z
.endm

; The sum's word <- the operand times the table's next factor (mod q), unreduced.
.macro multiply_from_table
    ;: begin modmul
    load_multiple
    ;: let twiddle: i32 = r(TOP_DIGIT):r(DIGITS+1):r(DIGITS)
    first_signed_row SUM_LOW, SUM_HIGH, OPERAND, DIGITS, DIGITS+1, TOP_DIGIT
    .irp byte, OPERAND+1, OPERAND+2
    load_multiple
    next_signed_row SUM_LOW, SUM_HIGH, \byte, DIGITS, DIGITS+1, TOP_DIGIT
    .endr
    pairs_are byte_sum, SUM_LOW, SUM_HIGH
    ;: end modmul
.endm

.macro begin_table_butterfly layer, index, span
    begin_butterfly \layer, \index, \span
    load  bottom, OPERAND, OPERAND+2, \index+\span
    multiply_from_table
.endm

; The product in the sum's word is added to coefficient `index` plus `lift`, and subtracted from it.
.macro add_and_subtract index, lift
    load  top, DIFFERENCE_LOW, DIFFERENCE_HIGH, \index
    clr   DIFFERENCE_HIGH+1
    lift  DIFFERENCE_LOW, DIFFERENCE_HIGH, \lift
    copy_pairs COPY, COPY+2, SUM_LOW, SUM_HIGH
    combine add, adc, SUM_LOW, SUM_HIGH, DIFFERENCE_LOW, DIFFERENCE_HIGH
    combine sub, sbc, DIFFERENCE_LOW, DIFFERENCE_HIGH, COPY, COPY+2
.endm

; A butterfly whose outputs are folded and stay in registers.
.macro table_butterfly layer, index, span
    begin_table_butterfly \layer, \index, \span
    add_and_subtract \index, 256*Q
    reduce SUM_LOW, SUM_HIGH, wide=1
    held_is top_out, SUM_LOW, SUM_HIGH
    reduce DIFFERENCE_LOW, DIFFERENCE_HIGH, wide=1
    held_is bottom_out, DIFFERENCE_LOW, DIFFERENCE_HIGH
    ;: end butterfly
.endm

.macro first_layer_butterfly index
    table_butterfly LAYER, \index, FIRST_SPAN
    store SUM_LOW, SUM_HIGH, \index
    store DIFFERENCE_LOW, DIFFERENCE_HIGH, \index+FIRST_SPAN
.endm

; A butterfly of the forward transform's last layer, whose outputs are signed words.
.macro last_butterfly index
    begin_table_butterfly LAYER+1, \index, SECOND_SPAN
    lift  SUM_LOW, SUM_HIGH, 256*Q
    reduce SUM_LOW, SUM_HIGH, wide=1
    clr   SUM_HIGH+1
    add_and_subtract \index, 0
    pairs_are top_out, SUM_LOW, SUM_HIGH
    pairs_are bottom_out, DIFFERENCE_LOW, DIFFERENCE_HIGH
    store_word SUM_LOW, SUM_HIGH, \index
    store_word DIFFERENCE_LOW, DIFFERENCE_HIGH, \index+SECOND_SPAN
    ;: end butterfly
.endm

; Multiplies three registers by the table's next factor, and stores the result as coefficient `index`.
.macro twist_from_table pair, third, index
    begin_scale \index
    mov   OPERAND+2, \third
    movw  OPERAND, \pair
    multiply_from_table
    lift  SUM_LOW, SUM_HIGH, 255*Q+CENTRE
    end_scale SUM_LOW, SUM_HIGH, 1, \index
.endm

; A butterfly of the inverse's last layer, and the twist of both its outputs.
.macro twisted_butterfly index
    table_butterfly LAYER+1, \index, SECOND_SPAN
    copy_pairs COPY, COPY+2, SUM_LOW, SUM_HIGH
    twist_from_table DIFFERENCE_LOW, DIFFERENCE_HIGH, \index+SECOND_SPAN
    twist_from_table COPY, COPY+2, \index
.endm

; Layers 6 and 7, on 64 groups that are `step` apart. `second_layer` is one of the two macros above.
.macro pass_from_table table, first_span, second_span, step, second_layer
    begin_pass 6, \first_span, \second_span
    start_table \table
    group 0
    begin_loop OUTER_COUNTER, 64, \step, A
    first_layer_butterfly B
    sbiw  TWIDDLES, 9               ; the same factor again
    first_layer_butterfly A
    \second_layer A
    \second_layer C
    end_loop
    end_pass
.endm
