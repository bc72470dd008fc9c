; The challenge times a polynomial of an ML-DSA key, as a sum of tau windows on a table.
; native/schemes/ml-dsa/products/sparse.h makes the table and says why. The addresses depend only on `starts`, which
; is public, and the time on nothing.
;
; void ml_dsa_44_sum_windows(int32_t product[256], const uint8_t table[768], const uint16_t starts[39]);
; void ml_dsa_44_sum_wide_windows(int32_t product[256], const uint16_t table[768], const uint16_t starts[39]);
;
; and likewise for the other levels. The table's coefficients have been raised by `size`, the most that they can be,
; so none has a sign to extend. A sum starts at -tau*size, and has just the bytes that hold tau*size with a sign.

.include "../words.inc"
.include "../loops.inc"

; r2 to r17 hold a block of sums. Y is at the block's place in the table, X walks over the starts, and Z over a window.
; Nothing is multiplied, so r1 stays zero.
.equ SUMS, 2
.equ PRODUCT, 18
.equ STARTS, 20
.equ BLOCKS, 22

; Runs the macro `step` on the first register of each sum.
.macro for_each_sum step
    .set  SUM, SUMS
    .rept BLOCK
    \step SUM
    .set  SUM, SUM + SUM_BYTES
    .endr
.endm

.macro start_sum sum
    .irp byte, 0, 1, 2
    .if \byte < SUM_BYTES
    ldi   SCRATCH, (-BOUND >> (8*\byte)) & 0xff
    mov   \sum+\byte, SCRATCH
    .endif
    .endr
.endm

.macro add_coefficient sum
    ld    r0, Z+
    add   \sum, r0
    .if ENTRY_BYTES == 2
    ld    r0, Z+
    adc   \sum+1, r0
    .endif
    .if SUM_BYTES > ENTRY_BYTES
    adc   \sum+ENTRY_BYTES, r1
    .endif
.endm

.macro store_sum sum
    .irp byte, 0, 1, 2
    .if \byte < SUM_BYTES
    st    Z+, \sum+\byte
    .endif
    .endr
    lsl   \sum+SUM_BYTES-1
    sbc   r0, r0                    ; its sign
    .rept 4 - SUM_BYTES
    st    Z+, r0
    .endr
.endm

.macro sum_windows symbol, tau, size, entry_bits, sum_bytes, block
    .set  BOUND, \tau * \size
    .set  ENTRY_BYTES, \entry_bits / 8
    .set  SUM_BYTES, \sum_bytes
    .set  BLOCK, \block
begin_function \symbol
;: in  table: u\entry_bits[768] = [r23:r22] within 0 .. 2*\size secret
;: in  starts: u16[\tau] = [r21:r20] within 0 .. 512*ENTRY_BYTES
;: out product: i32[256] = [r25:r24] within -BOUND .. BOUND
\symbol:
    save  2, 17
    save  28, 29
    movw  PRODUCT, r24
    movw  r28, r22
    ldi   BLOCKS, 256 / BLOCK
.Lblock\@:
    for_each_sum start_sum
    movw  r26, STARTS
    set_counter \tau
.Lwindow\@:
    ld    r30, X+
    ld    r31, X+
    add   r30, r28
    adc   r31, r29
    for_each_sum add_coefficient
    repeat_nearby .Lwindow\@, counter, COUNTER

    movw  r30, PRODUCT
    for_each_sum store_sum
    movw  PRODUCT, r30
    adiw  r28, BLOCK*ENTRY_BYTES
    repeat .Lblock\@, outer_counter, BLOCKS
    restore 28, 29
    restore 2, 17
    ret
.size \symbol, . - \symbol
.endm

sum_windows ml_dsa_44_sum_windows, tau=39, size=2, entry_bits=8, sum_bytes=1, block=16
sum_windows ml_dsa_65_sum_windows, tau=49, size=4, entry_bits=8, sum_bytes=2, block=8
sum_windows ml_dsa_87_sum_windows, tau=60, size=2, entry_bits=8, sum_bytes=1, block=16

sum_windows ml_dsa_44_sum_wide_windows, tau=39, size=4096, entry_bits=16, sum_bytes=3, block=4
sum_windows ml_dsa_65_sum_wide_windows, tau=49, size=4096, entry_bits=16, sum_bytes=3, block=4
sum_windows ml_dsa_87_sum_wide_windows, tau=60, size=4096, entry_bits=16, sum_bytes=3, block=4
