; Products over the integers, from one transform modulo 3329 and one modulo 7681 (hks24 Appendix C.4.2, after
; Abdulrahman et al. 2022). They are exact up to 12,775,000 in size: see crt.S.
;
; A polynomial is transformed modulo 3329 where it lies, and modulo 7681 in a second place, its twin.
; A driver's fourth argument is working space. It starts with a product's two residues, and one twin.

.include "../words.inc"
.include "../drivers.inc"

.equ POLYNOMIAL, 512                ; bytes

.equ RESIDUES, FOURTH
.equ TWIN, FOURTH + 2*POLYNOMIAL

; void copy_polynomial(int16_t to[256], const int16_t from[256]);
begin_local_function copy_polynomial
copy_polynomial:
    movw  r30, r24
    movw  r26, r22
    ldi   r24, POLYNOMIAL/16
.Lsixteen_bytes:
    .rept 16
    ld    r0, X+
    st    Z+, r0
    .endr
    dec   r24
    brne  .Lsixteen_bytes
    ret
.size copy_polynomial, . - copy_polynomial

; `copy` is the function that makes the twin.
.macro forward_both kind, a, twin, copy=copy_polynomial
    ;: begin \kind
    invoke \copy, \twin, \a
    invoke kyber_ntt, \a
    invoke ntt7681_ntt, \twin
    ;: end \kind
.endm

; Puts a * b in RESIDUES if `function` is basemul, and adds it if that is basemul_accumulate.
; The twin of a is TWIN.
.macro multiply_both function, a, b, b_twin
    ;: begin basemul
    invoke kyber_\function, RESIDUES, \a, \b
    invoke ntt7681_\function, RESIDUES+POLYNOMIAL, TWIN, \b_twin
    ;: end basemul
.endm

; Turns RESIDUES into the polynomial c, with one of the functions of crt.S.
.macro inverse_both c, crt
    ;: begin inverse
    invoke kyber_intt, RESIDUES
    invoke ntt7681_intt, RESIDUES+POLYNOMIAL
    ;: end inverse
    stage crt, \crt, \c, RESIDUES
.endm
