; uint16_t kyber_modmul(uint16_t a, uint16_t b);
;
; Returns a * b mod 3329, in 0 .. q-1, by looking up what the
; product's high bits are worth (Seo et al. 2018).
;
; The look-ups use secret addresses. The AVR has no cache, so
; they take the same time, but the address still shows on the
; bus, and so in the chip's power.

.include "tables/kyber.inc"
.include "pairs.inc"
.include "reduce.inc"
.include "tables/kyber_lookup.inc"

; Each pair or word goes by its lowest register.
.equ PRODUCT, 18            ; a word
.equ CONSTANT, 22
.equ OPERAND, 24
.equ ENTRY, 24
.equ ZERO, 26

; Adds entry r30 of a table to the product's low pair. The
; table's low bytes fill one page, and its high ones the next.
.macro add_entry table
    ldi   r31, hi8(\table)
    lpm   ENTRY, Z
    inc   r31
    lpm   ENTRY+1, Z
    pair_is partial, u16, ENTRY
    add_pair PRODUCT, ENTRY
.endm

begin_function kyber_modmul
;: in  a: u16 = r25:r24 secret
;: in  b: u16 = r23:r22 within 0 .. Q-1
;: out r: u16 = r25:r24 within 0 .. Q-1
kyber_modmul:
    clr   ZERO              ;: let zero: u8 = r(ZERO)

    ;: begin modmul
    mul_16x16_32 PRODUCT, OPERAND, CONSTANT
    word_is product, u32, PRODUCT

    ; The product is below 2^28, so bits 24 to 27 and bits 12
    ; to 15 can share an index.
    mov   r30, PRODUCT+1
    andi  r30, 0xf0
    or    r30, PRODUCT+3
    andi  PRODUCT+1, 0x0f
    pair_is product_low, u16, PRODUCT
    add_entry nibble_residues
    ;: let folded: u24 = r(PRODUCT+2):r(PRODUCT+1):r(PRODUCT)

    mov   r30, PRODUCT+2
    add_entry byte_residues
    ;: let folded: u16 = r(PRODUCT+1):r(PRODUCT) within 0 .. 4095+2*(Q-1)

    normalise PRODUCT, ENTRY
    ;: let result: u16 = r(PRODUCT+1):r(PRODUCT) within 0 .. Q-1
    ;: end modmul

    movw  r24, PRODUCT
    pair_is result, u16, 24
    clr   r1
    ret
.size kyber_modmul, . - kyber_modmul
