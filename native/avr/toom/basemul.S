; void striding_toom4_basemul(uint16_t c[7][64], const uint16_t a[7][64], const uint16_t b[7][64]);
;
; Seven products modulo y^64 + 1 and 2^16. c may be a or b.
;
; Karatsuba strides too. With z = y^2, a factor is even(z) + y*odd(z), and the product is
;
;   (even*even' + z*odd*odd')  +  y*((even + odd)*(even' + odd') - even*even' - odd*odd'),
;
; which takes three products modulo z^32 + 1. Doing that twice leaves nine of 16 coefficients, for the schoolbook.

.include "layout.inc"

.equ SCHOOLBOOK_SIZE, 16

; Pairs.
.equ EVEN, 18
.equ ODD, 20
.equ SUM, 22
.equ DELAYED, 24
.equ LEFT, 18
.equ RIGHT, 20

; Pair p <- the address `offset` bytes after the one in pair `base`.
.macro locate p, base, offset
    movw  \p, \base
    .if \offset
    add_constant \p, \offset
    .endif
.endm

; Adds `count` products to SUM, or subtracts them. X walks up one factor while Z walks down the other.
.macro terms count, first, next
.Lterm\@:
    load_next LEFT, X
    ld    RIGHT+1, -Z
    ld    RIGHT, -Z
    mac_16x16_lo16 SUM, LEFT, RIGHT, \first, \next
    dec   \count
    brne  .Lterm\@
.endm

; c <- a * b modulo y^16 + 1, where c is neither a nor b. Coefficient k is the sum of a[i]*b[k-i] for i up to k,
; less the sum of a[i]*b[16+k-i] for the other i. r25 holds k + 1.
begin_local_function negacyclic_product_16
negacyclic_product_16:
    save  28, 29
    movw  r28, r24
    movw  r26, r22
    movw  r30, r20
    clr   r25
.Lcoefficient:
    inc   r25
    adiw  r30, 2                    ; just above b[k]
    set_pair SUM, 0
    mov   r24, r25
    terms r24, add, adc

    adiw  r30, 2*SCHOOLBOOK_SIZE    ; just above b[15]
    ldi   r24, SCHOOLBOOK_SIZE
    sub   r24, r25
    breq  .Lstore
    terms r24, sub, sbc
.Lstore:
    store_next SUM, Y
    sbiw  r26, 2*SCHOOLBOOK_SIZE    ; back to a[0]
    cpi   r25, SCHOOLBOOK_SIZE
    brne  .Lcoefficient

    clr   r1
    restore 28, 29
    ret
.size negacyclic_product_16, . - negacyclic_product_16

; Half of a polynomial of n coefficients takes n bytes. Karatsuba's frame has three halves for each factor and
; for the product, in the order even, odd, sum. Y walks along the first and reaches the second by a displacement,
; Z walks along the third, and X along the whole polynomial.
.macro point_at_halves n, whole, offset
    movw  r26, \whole
    locate 28, FRAME, \offset
    locate 30, FRAME, \offset+2*\n
    ldi   r16, \n/2                 ;: let counter: u8 = r16
.endm

.macro split n, factor, offset
    point_at_halves \n, \factor, \offset
.Lsplit\@:
    load_next EVEN, X
    load_next ODD, X
    store_next EVEN, Y
    std   Y+\n-2, ODD
    std   Y+\n-1, ODD+1
    add_pair EVEN, ODD
    store_next EVEN, Z
    dec   r16                       ;: let counter: u8 = r16
    brne  .Lsplit\@
.endm

; Multiplying by z delays the odd product by one place, and brings its last coefficient round, negated.
.macro merge n, product, offset
    point_at_halves \n, \product, \offset
    ld    DELAYED+1, -Z
    ld    DELAYED, -Z
    adiw  r30, 2
    negate_pair DELAYED
.Lmerge\@:
    load_next EVEN, Y
    ldd   ODD, Y+\n-2
    ldd   ODD+1, Y+\n-1
    load_next SUM, Z
    add_pair DELAYED, EVEN
    store_next DELAYED, X
    sub_pair SUM, EVEN
    sub_pair SUM, ODD
    store_next SUM, X
    movw  DELAYED, ODD
    dec   r16                       ;: let counter: u8 = r16
    brne  .Lmerge\@
.endm

; c <- a * b modulo y^n + 1. Both factors are copied before c is written.
.macro karatsuba n, half
begin_local_function negacyclic_product_\n
negacyclic_product_\n:
    ;: begin karatsuba size=\n
    enter_with_frame 9*\n
    save  28, 29
    push  r16
    split \n, SECOND, 0
    split \n, THIRD, 3*\n
    .irp  part, 0, 1, 2
    locate 24, FRAME, (6+\part)*\n
    locate 22, FRAME, \part*\n
    locate 20, FRAME, (3+\part)*\n
    call  negacyclic_product_\half
    .endr
    merge \n, FIRST, 6*\n
    pop   r16
    restore 28, 29
    ;: end karatsuba
    leave_with_frame 9*\n
.size negacyclic_product_\n, . - negacyclic_product_\n
.endm

karatsuba 32, 16
karatsuba 64, 32

begin_function striding_toom4_basemul
;: in  a: u16[POINTS*COLUMNS] = [r23:r22] secret
;: in  b: u16[POINTS*COLUMNS] = [r21:r20] secret
;: out c: u16[POINTS*COLUMNS] = [r25:r24]
striding_toom4_basemul:
    enter_driver 3
    .irp  row, 0, 1, 2, 3, 4, 5, 6
    locate 24, FIRST, \row*ROW_BYTES
    locate 22, SECOND, \row*ROW_BYTES
    locate 20, THIRD, \row*ROW_BYTES
    call  negacyclic_product_64
    .endr
    leave_driver 3
.size striding_toom4_basemul, . - striding_toom4_basemul
