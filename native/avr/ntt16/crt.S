; void ntt3329x7681_crt(int32_t u[256], const int16_t residues[2][256]);
; void ntt3329x7681_crt_low(uint16_t u[256], const int16_t residues[2][256]);
;
; The Chinese remainder theorem in Garner's form, in constant time: from residues a modulo 3329 and then b
; modulo 7681, the u that has both. The second function keeps only its low 16 bits, which are enough for Saber.
;
; u = a + 3329*t, with t = (b - a) / 3329 mod 7681, centred. An integer x with these residues has such a form
; too, and its t is at most 3840 in size if |x| + |a| <= 3840 * 3329. So u is x itself for |x| <= 12,775,000.

.include "tables/ntt7681.inc"
.include "tables/crt.inc"
.equ SHORT_BARRETT, 1
.include "transform.inc"
.include "butterfly_barrett.inc"

.equ FIRST_RESIDUE, 6
.equ WHOLE, 8                       ; a word

; Y walks over a, X over b and Z over u.
.macro combine bits
    enter_transform
    movw  r30, r24
    movw  r28, r22
    find_bottom 256
    load_modulus
    set_pair FACTOR, OTHER_Q_INVERSE
    movw  TWIDDLE, FACTOR
    set_pair FACTOR, OTHER_Q_INVERSE_SCALED
    set_outer_counter 0             ; counts 256, as the first dec wraps to 255
.Lcoefficient\@:
    load_next FIRST_RESIDUE, Y
    load_next OPERAND, X
    sub_pair OPERAND, FIRST_RESIDUE
    pair_is coefficient, i16, OPERAND
    multiply_by_twiddle
    movw  OPERAND, RESULT
    centre quotient, OPERAND, SPARE

    set_pair SPARE, OTHER_Q
    .if \bits == 16
    mac_16x16_lo16 FIRST_RESIDUE, OPERAND, SPARE, add, adc
    pair_is result, u16, FIRST_RESIDUE
    store_next FIRST_RESIDUE, Z
    .else
    mulsu_16x16_32 WHOLE, OPERAND, SPARE
    sign_to_r0 FIRST_RESIDUE-2      ; as if the pair were the high half of a word
    add_pair WHOLE, FIRST_RESIDUE
    adc   WHOLE+2, r0
    adc   WHOLE+3, r0
    word_is result, i32, WHOLE
    store_next WHOLE, Z
    store_next WHOLE+2, Z
    .endif
    repeat .Lcoefficient\@, outer_counter, OUTER_COUNTER
    leave_transform
.endm

begin_function ntt3329x7681_crt
;: in  residues: i16[512] = [r23:r22] within -Q .. Q secret
;: out u: i32[256] = [r25:r24] within -Q/2*OTHER_Q-Q .. Q/2*OTHER_Q+Q
ntt3329x7681_crt:
    combine 32
.size ntt3329x7681_crt, . - ntt3329x7681_crt

begin_function ntt3329x7681_crt_low
;: in  residues: i16[512] = [r23:r22] within -Q .. Q secret
;: out u: u16[256] = [r25:r24]
ntt3329x7681_crt_low:
    combine 16
.size ntt3329x7681_crt_low, . - ntt3329x7681_crt_low
