; void falcon_ntt(int16_t a[N]);
;
; In place, from natural to bit-reversed order, one layer at a time.

#define zero           r2
#define layer          r3
#define span_low       r12
#define span_high      r13
#define block_end_low  r14
#define block_end_high r15
#define twiddle_low    r18
#define twiddle_high   r19
#define q_low          r20
#define q_high         r21

#include "../params.h"
#include "../twiddles.inc"
#include "butterfly.inc"

; The table comes first, since lpm reaches only the first 64 KiB of flash.
.section .progmem.data, "a"
twiddles:
    twiddle_table

.text
.global falcon_ntt
.type falcon_ntt, @function

;: in  a: i16[N] = [r25:r24] within -Q/2 .. Q/2 secret
;: out a: i16[N] = [r25:r24] within -3*Q/2 .. 3*Q/2
falcon_ntt:
    .irp saved, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push  r\saved
    .endr
    clr   zero
    clr   layer
    ldi   q_low, lo8(Q)
    ldi   q_high, hi8(Q)
    ldi   r30, lo8(twiddles + 2)
    ldi   r31, hi8(twiddles + 2)
    ldi   r16, lo8(N)
    ldi   r17, hi8(N)
    movw  span_low, r16
1:  ;: begin pass layer=layer
    movw  r26, r24
2:  lpm   twiddle_low, Z+
    lpm   twiddle_high, Z+
    movw  r28, r26
    add   r26, span_low
    adc   r27, span_high
    movw  block_end_low, r26
3:  butterfly
    cp    r28, block_end_low
    cpc   r29, block_end_high
    breq  4f
    rjmp  3b
4:  movw  r28, r26
    subi  r28, lo8(2*N)
    sbci  r29, hi8(2*N)
    cp    r28, r24
    cpc   r29, r25
    breq  5f
    rjmp  2b
5:  ;: end pass
    inc   layer
    lsr   span_high
    ror   span_low
    sbrs  span_low, 0
    rjmp  1b
    clr   r1
    .irp saved, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop   r\saved
    .endr
    ret
.size falcon_ntt, . - falcon_ntt
