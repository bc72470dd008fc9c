; Bytewise multiplication by a twiddle factor that is written in the code. Needs bytewise.inc and DIGIT, a register
; from r16 up. The operand is a pair and a third register.

; Sets the three multiples for the multiplications that follow. It makes no code.
.macro twiddle w0, w1, w2
    .set  W0, \w0
    .set  W1, \w1
    .set  W2, \w2
.endm

; Word <- byte * W0. The digits are those of W0 mod 2^24, so a negative W0 costs a cycle more than the usual 14.
.macro first_row low, high, byte
    ldi   DIGIT, W0 & 0xff
    mul   \byte, DIGIT
    movw  \low, r0
    ldi   DIGIT, (W0 >> 16) & 0xff
    mul   \byte, DIGIT
    movw  \high, r0
    ldi   DIGIT, (W0 >> 8) & 0xff
    mul   \byte, DIGIT
    add   \low+1, r0
    adc   \high, r1
    adc   \high+1, ZERO
    .if W0 < 0
    sub   \high+1, \byte
    .endif
.endm

; Adds byte * size to the word with `add` and `adc`, or subtracts it with `sub` and `sbc`. That takes 17 cycles,
; or 14 if the digits of the size are waiting in registers d0 to d2.
.macro row low, high, byte, size, first, next, d0=DIGIT, d1=DIGIT, d2=DIGIT
    .if \d0 == DIGIT
    ldi   DIGIT, (\size) & 0xff
    .endif
    mul   \byte, \d0
    movw  PAIR, r0
    .if \d2 == DIGIT
    ldi   DIGIT, (\size) >> 16
    .endif
    mul   \byte, \d2
    \first \low, PAIR
    \next \low+1, PAIR+1
    \next \high, r0
    \next \high+1, r1
    .if \d1 == DIGIT
    ldi   DIGIT, ((\size) >> 8) & 0xff
    .endif
    mul   \byte, \d1
    \first \low+1, r0
    \next \high, r1
    \next \high+1, ZERO
.endm

.macro next_row low, high, byte, w, digits:vararg
    .if \w < 0
    row   \low, \high, \byte, -\w, sub, sbc, \digits
    .else
    row   \low, \high, \byte, \w, add, adc, \digits
    .endif
.endm

; Registers d0 to d2 <- the size of w.
.macro keep_digits w, d0, d1, d2
    .set  SIZE, \w
    .if SIZE < 0
    .set  SIZE, -SIZE
    .endif
    ldi   \d0, SIZE & 0xff
    ldi   \d1, (SIZE >> 8) & 0xff
    ldi   \d2, SIZE >> 16
.endm

; For a twiddle factor that is used twice, six of its nine digits are loaded only once.
.macro keep_twiddle
    .if W0 != 1
    keep_digits W1, 24, 25, 26
    keep_digits W2, 27, 30, 31
    .endif
.endm

; Word <- the operand times the twiddle factor (mod q), unreduced. `kept` says that keep_twiddle has run.
.macro multiply low, high, pair, third, kept=0
    ;: let twiddle: i32 = W0
    ;: begin modmul
    first_row \low, \high, \pair
    .if \kept
    next_row \low, \high, \pair+1, W1, 24, 25, 26
    next_row \low, \high, \third, W2, 27, 30, 31
    .else
    next_row \low, \high, \pair+1, W1
    next_row \low, \high, \third, W2
    .endif
    ;: let byte_sum: i32 = r(\high+1):r(\high):r(\low+1):r(\low)
    ;: end modmul
.endm
