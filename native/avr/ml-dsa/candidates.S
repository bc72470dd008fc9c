; uint8_t ml_dsa_multiply_candidates(triple sums[], const int32_t v[], const uint8_t bytes[], uint8_t count);
;
; Samples part of an entry of ML-DSA's matrix and multiplies it at once. Each of the `count` candidates of three
; bytes that is below q meets the next coefficient of v, and their product over 2^32 is added to the next sum.
; Returns how many that were. `count` is at least 1, and v is within 7q.
;
; A candidate is three unsigned bytes already, as the product wants it, and neither it nor the product goes to
; memory. The time depends only on the candidates, which are public.

.include "../words.inc"
.include "../loops.inc"
.include "../dilithium/constants.inc"
.include "../dilithium/tuned/bytewise.inc"
.include "../dilithium/tuned/product.inc"

.equ KEPT, OUTER_COUNTER

; The result is above -q, so with q added the total is from 1 to 3q - 1. Its fold is then from 1 to
; 2^23 + 2 * 8191. So ml_dsa_take_sums, which takes q off, gives less than q in size.
.macro add_to_sum
    ld    WORD, Z
    ldd   WORD+1, Z+1
    ldd   WORD+2, Z+2
    clr   WORD+3
    add_word WORD, RESULT
    ;: begin reduce
    lift  WORD, WORD+2, Q
    fold  WORD, WORD+2, wide=0
    ;: let result: u24 = r(WORD+2):r(WORD+1):r(WORD) within 1 .. (1 << 23) + 2*8191
    ;: end reduce
    st    Z+, WORD
    st    Z+, WORD+1
    st    Z+, WORD+2
.endm

begin_function ml_dsa_multiply_candidates
ml_dsa_multiply_candidates:
    enter_product                   ; Z walks over the sums, Y over v and X over the bytes
    mov   COUNTER, r18
    mov   KEPT, r18
.Lcandidate:
    ld    FIRST, X+
    ld    FIRST+1, X+
    ld    FIRST+2, X+
    andi  FIRST+2, 0x7f             ;: let coefficient: u24 = r(FIRST+2):r(FIRST+1):r(FIRST)
    cpi   FIRST, lo8(Q)
    cpc   FIRST+1, Q_BYTE_1
    cpc   FIRST+2, Q_BYTE_2
    brlo  .Lbelow_q
    dec   KEPT
    rjmp  .Lnext
.Lbelow_q:
    load_factor b, Y
    multiply_and_reduce
    add_to_sum
.Lnext:
    repeat .Lcandidate, counter, COUNTER
    mov   r24, KEPT
    leave_transform
.size ml_dsa_multiply_candidates, . - ml_dsa_multiply_candidates
